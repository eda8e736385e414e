/** Fetches the runtime's files, checks them, and keeps them for the next worker. */

import { ZSTDDecoder } from "zstddec";
import { forget, keep, kept } from "./kept";
import { type DownloadState, STALL_SECONDS } from "./messages";

interface RuntimeFile {
  file: string;
  size: number;
  unpacked: number;
  atStart: boolean;
}

type Bytes = Uint8Array<ArrayBuffer>;
type Obtained = { sent: Bytes; content?: Bytes };

/** Filled in by treeprimer.site.assets. */
declare const RUNTIME_FILES: Record<string, RuntimeFile>;

const DAMAGED = "It arrived incomplete or damaged. A web filter may have replaced it.";
const decoder = new ZSTDDecoder();
const decoderReady = decoder.init();

/** Checks a file, and decompresses it if it is a pack. A pack that fails its checksum comes out short. */
async function unpack({ file, size, unpacked }: RuntimeFile, bytes: Bytes): Promise<Bytes> {
  await decoderReady;
  const content =
    file.endsWith(".pack") && bytes.length === size ? decoder.decode(bytes, unpacked) : bytes.slice();
  if (content.length !== unpacked) throw new Error(`${file} did not download. ${DAMAGED}`);
  return content as Bytes;
}

async function download(
  { file, size }: RuntimeFile,
  cache: RequestCache,
  onProgress: (loaded: number) => void,
): Promise<Bytes> {
  const abort = new AbortController();
  let fault = "The connection was lost, or something blocked it.";
  let loaded = 0;
  let timer = 0;
  const watch = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      fault = `Nothing arrived for ${STALL_SECONDS} seconds.`;
      abort.abort();
    }, STALL_SECONDS * 1000);
  };
  const refuse = (reason: string): never => {
    fault = reason;
    throw new Error(reason);
  };
  try {
    watch();
    const response = await fetch(new URL(file, location.href), { cache, signal: abort.signal });
    if (response.status === 404)
      refuse("The site does not have it. If Retry does not help, reload the page.");
    if (!response.ok || !response.body) return refuse(`The server answered with error ${response.status}.`);
    fault = DAMAGED;
    const bytes = new Uint8Array(size);
    const write = (chunk: Bytes) => {
      watch();
      bytes.set(chunk, loaded); // It throws if the file is too long.
      loaded += chunk.length;
      onProgress(loaded);
    };
    await response.body.pipeTo(new WritableStream({ write }));
    return loaded === size ? bytes : refuse(DAMAGED);
  } catch {
    abort.abort();
    throw new Error(`${file} did not download. ${fault}`);
  } finally {
    clearTimeout(timer);
  }
}

const FILES_IN_USE = Object.values(RUNTIME_FILES).map(({ file }) => file);
export const START_FILES = Object.keys(RUNTIME_FILES).filter((name) => RUNTIME_FILES[name].atStart);

export class Downloads {
  /** Each file as it was sent, and unpacked until a worker first takes it. */
  private readonly files = new Map<string, Promise<Obtained>>();
  /** Bytes received of each file in the present batch, which ends when all its files are here. */
  private readonly received = new Map<string, number>();
  private readonly faults = new Map<string, { message: string; resume: () => void }>();
  /** Files to fetch again without the browser's cache, which may hold a bad copy. */
  private readonly bypassCache = new Set<string>();
  private unfinished = 0;

  constructor(private readonly onChange: (isUrgent: boolean) => void) {}

  /** Obtains a file, once `turn` resolves. It never rejects: after a failure it waits for `retry`. */
  get(name: string, turn?: Promise<unknown>): Promise<Obtained> {
    const file = this.files.get(name) ?? this.downloadWithRetry(name, turn);
    this.files.set(name, file);
    return file;
  }

  /** A file's contents, in a buffer that may be transferred to a worker. */
  async take(name: string): Promise<ArrayBuffer> {
    const file = await this.get(name);
    const { content = unpack(RUNTIME_FILES[name], file.sent) } = file;
    file.content = undefined;
    return (await content).buffer;
  }

  /** Forgets a file that passed every check and still would not run, so that it is downloaded again. */
  evict(name: string): void {
    this.files.delete(name);
    this.bypassCache.add(name);
    forget(RUNTIME_FILES[name].file);
  }

  retry(): void {
    for (const { resume } of this.faults.values()) resume();
    this.faults.clear();
    this.onChange(true);
  }

  get fault(): string | undefined {
    return [...this.faults.values()][0]?.message;
  }

  get progress(): DownloadState["progress"] {
    if (!this.unfinished) return undefined;
    const progress = { loaded: 0, total: 0 };
    for (const [name, loaded] of this.received) {
      progress.loaded += loaded;
      progress.total += RUNTIME_FILES[name].size;
    }
    return progress;
  }

  /** From the copy that an earlier visit kept if that is sound, or else from the network. */
  private async obtain(name: string, onProgress: (loaded: number) => void): Promise<Obtained> {
    const entry = RUNTIME_FILES[name];
    const isSuspect = this.bypassCache.has(name);
    const old = isSuspect ? undefined : await kept(entry.file);
    const sound = old && (await unpack(entry, old).catch(() => undefined));
    if (sound) {
      onProgress(entry.size);
      return { sent: old, content: sound };
    }
    const bytes = await download(entry, isSuspect ? "reload" : "default", onProgress);
    const content = await unpack(entry, bytes);
    keep(entry.file, bytes, FILES_IN_USE);
    return { sent: bytes, content };
  }

  private async downloadWithRetry(name: string, turn?: Promise<unknown>): Promise<Obtained> {
    const report = (loaded: number) => {
      this.received.set(name, loaded);
      this.onChange(false);
    };
    this.unfinished++;
    for (;;) {
      report(0);
      await turn;
      try {
        const file = await this.obtain(name, report);
        if (--this.unfinished === 0) this.received.clear();
        this.onChange(true);
        return file;
      } catch (fault) {
        this.bypassCache.add(name);
        await new Promise<void>((resume) => {
          this.faults.set(name, { message: (fault as Error).message, resume });
          this.onChange(true);
        });
      }
    }
  }
}
