/** The handle on Python. It is made by a script inside every page, which runs before any file arrives. */

import type * as HeadStart from "../head-start";

declare const treePrimerPython: typeof HeadStart;

export const { python, WorkerLost } = treePrimerPython;
