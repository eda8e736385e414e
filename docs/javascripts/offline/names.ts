/** What the page and the service worker both call things. `scope` is the address of the site's root. */

export const cacheName = (scope: string) => `tree-primer:${scope}`;

/** Carries the share of the site that has been saved so far. */
export const progressChannel = (scope: string) => new BroadcastChannel(`tree-primer-offline:${scope}`);
