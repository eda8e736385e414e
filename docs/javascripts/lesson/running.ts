/** Remembers which edited cell is running, so that code which hangs the tab is not run again on reload. */

import { setNote, takeNote } from "../tab-storage";

let marked: string | undefined;

export function markRunning(cell: string | undefined): void {
  if (cell !== marked) setNote("running", cell);
  marked = cell;
}

/** If a cell is marked, no reload happened: the run is from the page just left. */
export const takeRunning = () => (marked ? null : takeNote("running"));
