/** What a kernel's worker asks of its page, over a channel that only they know. */

export type File = { path: string; base64: string };

export interface Services {
  /** A wheel of Pyodide's distribution, or nothing if it is refused or fails. */
  wheel(name: string): Promise<Blob | undefined>;
  /** Whether the reader agrees to a request to this host. */
  mayContact(host: string): Promise<boolean>;
  /** The lab's files, if the kernel cannot reach them itself. */
  files(): Promise<File[] | undefined>;
  /** Saves a file that such a kernel has written. */
  keep(file: File): Promise<void>;
  failed(reason: string): Promise<void>;
}

/** Our part of the options that JupyterLite passes to `loadPyodide`. */
export type KernelOptions = { channel: string; maxTouchPoints: number };

export function provide(name: string, services: Services): void {
  const channel = new BroadcastChannel(name);
  channel.onmessage = async ({ data: { id, service, argument } }) => {
    if (service) channel.postMessage({ id, answer: await services[service as keyof Services](argument) });
  };
}

export function connect(name: string) {
  const channel = new BroadcastChannel(name);
  return <K extends keyof Services>(service: K, ...[argument]: Parameters<Services[K]>) =>
    new Promise<Awaited<ReturnType<Services[K]>>>((resolve) => {
      const id = Math.random();
      const heard = ({ data }: MessageEvent) => {
        if (data.id !== id) return;
        channel.removeEventListener("message", heard);
        resolve(data.answer);
      };
      channel.addEventListener("message", heard);
      channel.postMessage({ id, service, argument });
    });
}
