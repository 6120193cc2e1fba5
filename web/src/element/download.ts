import { invalidData, show } from "../errors.js";
import { windowOf } from "../plot/dom.js";

/** How long a browser may take to report a breach of the page's policy, after it has refused the request. */
const REPORT_DELAY = 100;

/** A failed fetch gives no reason, so the reason is pieced together. */
function explainFailure(url: URL, page: Location, blocked: string[]): string {
  if (blocked.some((address) => url.href.startsWith(address))) {
    const source = url.protocol.startsWith("http") ? url.origin : url.protocol;
    return `The page's Content-Security-Policy forbids it: add ${source} to connect-src.`;
  }
  if (url.protocol === "file:")
    return "A page cannot fetch files from disk. Serve the folder, or put the table in the tag.";
  if (url.origin === page.origin) return "The server did not answer, or broke off.";
  if (page.protocol === "https:" && url.protocol === "http:")
    return "A secure page can fetch only from https.";
  return "Either the server did not answer, or it sent no CORS headers, which a file on another origin needs.";
}

async function fetchFile(element: Element, src: string, signal: AbortSignal): Promise<Blob> {
  const view = windowOf(element);
  const failure = `${show(src)} could not be loaded`;
  const blocked: string[] = [];
  const note = ({ effectiveDirective, blockedURI, disposition }: SecurityPolicyViolationEvent): void => {
    if (effectiveDirective === "connect-src" && disposition === "enforce") blocked.push(blockedURI);
  };
  view.document.addEventListener("securitypolicyviolation", note);
  let url: URL | undefined;
  let response: Response;
  try {
    url = new URL(src, element.baseURI);
    response = await view.fetch(url, { signal });
    // A Blob of this window, whichever one fetched it.
    if (response.ok) return new Blob([await response.blob()]);
  } catch {
    signal.throwIfAborted();
    await new Promise((resolve) => setTimeout(resolve, REPORT_DELAY));
    return invalidData(`${failure}. ${url ? explainFailure(url, view.location, blocked) : "It is no URL."}`);
  } finally {
    view.document.removeEventListener("securitypolicyviolation", note);
  }
  return invalidData(`${failure} (HTTP ${response.status}).`);
}

/** The file at `src`, fetched once however often its columns change. */
export class Download {
  private current?: { file: Promise<Blob>; controller: AbortController };

  file(element: Element, src: string): Promise<Blob> {
    if (this.current) return this.current.file;
    const controller = new AbortController();
    const file = fetchFile(element, src, controller.signal);
    this.current = { file, controller };
    // The next change tries again.
    file.catch(() => this.current?.file === file && this.cancel());
    return file;
  }

  /** Forgets the file. A fetch that is under way fails at once, so that it holds nothing up. */
  cancel(): void {
    this.current?.controller.abort();
    this.current = undefined;
  }
}
