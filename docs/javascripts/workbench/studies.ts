/** The saved studies. A study is one table's settings and notes, without the table itself. */

import { isSame } from "../json";
import { everything, load, save, saveAll } from "../store";
import { isEntry } from "../work/entries";
import { inScope, scope } from "./scope";
import { isPasted, PASTED } from "./source";

/** A study's settings, which only Python interprets. Any that contain the table's values arrive encrypted. */
export type Choices = Record<string, unknown>;
/** A bundled dataset, or a file by its name. */
export type Subject = { name: string; dataset?: string };
export type Study = Subject & {
  choices: Choices;
  /** When it was last opened or changed, in milliseconds since 1970. */
  used?: number;
  about?: string;
  /** The study of the same file before it was edited. */
  editOf?: string;
  closed?: boolean;
  removed?: boolean;
};

const STUDY = "workbench/study/";
const NOTES = "workbench/notes/";
/** The record of trees scored on test rows. All studies share it, since two may use the same rows. */
const LOOKS = "workbench/looks";
/** The choices that say where in a study the reader is. Each tab has its own. */
const PLACE = ["step", "part", "page", "columns", "row", "tree", "newpage"];
/** The choices that Python records by itself. They do not count as the reader's work. */
const RECORDED = ["checksum", "headings", "sheet", "assignment"];

export const idOf = ({ name, dataset }: Subject, choices: Choices) =>
  scope.prefix + (dataset ?? `${choices.checksum}/${name}`);
export const studyKey = (id: string) => STUDY + id;
/** Notes that are written while no table is open have no study, until one is opened. */
export const noteKey = (note: string, id = scope.prefix) => `${NOTES}${note}${id ? `/${id}` : ""}`;

export const loadEntry = <T>(key: string) => load<T>(key, (value) => isEntry(key, value));
export const loadStudy = (id: string) => loadEntry<Study>(studyKey(id));

/** The readable entries whose keys begin with `start`, with that prefix removed. */
export function entriesUnder<T>(start: string): [string, T][] {
  return [...everything(isEntry).work]
    .filter(([key]) => key.startsWith(start))
    .map(([key, value]) => [key.slice(start.length), value as T]);
}

/** Every study of this page with its id, the most recently used first. */
export const allStudies = () =>
  entriesUnder<Study>(STUDY)
    .filter(([id]) => inScope(id))
    .sort(([, a], [, b]) => (b.used ?? 0) - (a.used ?? 0));

/** The studies of one dataset, of files with one name, or of any pasted cells. */
export function namesakesOf({ name, dataset }: Subject): [string, Study][] {
  const matches = (other: string) => other === name || (isPasted(name) && isPasted(other));
  return allStudies().filter(([, study]) => study.dataset === dataset && (dataset || matches(study.name)));
}

/** The name that these pasted cells had before, or else the first that is free. */
export function pastedName({ checksum }: Choices): string {
  const pasted = namesakesOf({ name: PASTED }).map(([, study]) => study);
  let name = PASTED;
  for (let number = 2; pasted.some((study) => study.name === name); number++) name = `${PASTED} ${number}`;
  return pasted.find((study) => study.choices.checksum === checksum)?.name ?? name;
}

/** The study that a new tab resumes: the one last used, unless it was closed or removed. */
export function lastUsed(): (Subject & { id: string }) | undefined {
  const [id, study] = allStudies()[0] ?? [];
  return study && !study.closed && !study.removed
    ? { id, name: study.name, dataset: study.dataset }
    : undefined;
}

/** Each note's name and text. */
export function notesOf(id?: string): [string, string][] {
  return entriesUnder<string>(NOTES).flatMap(([rest, text]) => {
    const [note] = rest.split("/");
    return NOTES + rest === noteKey(note, id) ? [[note, text]] : [];
  });
}

/** A note's text once more has been added. Adding the same text twice changes nothing. */
export function withText(key: string, more: string): string {
  const text = loadEntry<string>(key) ?? "";
  return text.includes(more) ? text : [text, more].filter(Boolean).join("\n");
}

function copyNotes(from: string | undefined, to: string): void {
  for (const [note, text] of notesOf(from)) save(noteKey(note, to), withText(noteKey(note, to), text));
}

export function deleteNotes(id?: string): void {
  for (const [note] of notesOf(id)) save(noteKey(note, id), undefined);
}

export function deleteStudy(id: string): void {
  deleteNotes(id);
  save(studyKey(id), undefined);
}

export function amendStudy(id: string, changes: Partial<Study>): void {
  const study = loadStudy(id);
  if (study) saveStudy(id, { ...study, ...changes });
}

/** Whether the reader has written or chosen anything. */
function holdsWork(id: string): boolean {
  const chosen = Object.keys(loadStudy(id)?.choices ?? {});
  return notesOf(id).length > 0 || chosen.some((key) => ![...PLACE, ...RECORDED].includes(key));
}

/** The choices as any tab last saved them, but with this tab's own step and page. */
export function latestChoices(id: string, mine: Choices): Choices {
  const choices: Choices = { ...(loadStudy(id)?.choices ?? mine), looks: loadEntry(LOOKS) };
  for (const key of PLACE) choices[key] = mine[key];
  return choices;
}

/** Whether another tab has changed the study. Looks do not count: each tab that shows a score rewrites them. */
export const hasChanged = (id: string, mine: Choices) =>
  !isSame({ ...latestChoices(id, mine), looks: mine.looks }, mine);

/** Saves only what differs between two sets of choices, so that another tab's choices stay. */
export function saveChanges(
  id: string,
  subject: Subject,
  before: Choices,
  after: Choices,
  summary?: string,
): void {
  const study = loadStudy(id);
  const about = summary ?? study?.about;
  const changed = Object.keys({ ...before, ...after }).filter((key) => !isSame(before[key], after[key]));
  if (!changed.length && study && study.about === about) return;
  const changes = Object.fromEntries(changed.map((key) => [key, after[key]]));
  const { looks, ...choices } = { ...(study?.choices ?? before), ...changes };
  if (changed.includes("looks")) save(LOOKS, looks);
  const { name, dataset } = subject;
  saveStudy(id, { ...study, name, dataset, choices, about, used: Date.now() });
}

/** Saves one choice that Python stores as it is. Python gets it with the rest, as if another tab had made it. */
export function saveChoice(open: Subject & { id: string }, mine: Choices, key: string, value: unknown): void {
  const saved = latestChoices(open.id, mine);
  saveChanges(open.id, open, saved, { ...saved, [key]: value });
}

function saveStudy(id: string, study: Study): void {
  // If storage is full, `save` keeps the object itself in memory, so it must already be plain JSON.
  save(studyKey(id), JSON.parse(JSON.stringify(study)));
}

/**
 * Saves the study of a table that has just been opened, and gives it any notes that had no study.
 * An edited file starts from a copy of the earlier study, which is kept if it holds any work.
 */
export function begin(id: string, { name, dataset }: Subject, choices: Choices, editOf?: string): void {
  if (editOf) copyNotes(editOf, id);
  if (editOf && !holdsWork(editOf)) deleteStudy(editOf);
  const { closed, removed, ...study } = loadStudy(id) ?? ({ editOf } as Study);
  saveStudy(id, { ...study, name, dataset, choices, used: Date.now() });
  // All or nothing, so that full storage cannot lose a note on the way.
  const moves = notesOf().flatMap(([note, text]): [string, unknown][] => [
    [noteKey(note, id), withText(noteKey(note, id), text)],
    [noteKey(note), undefined],
  ]);
  if (!saveAll(new Map(moves))) copyNotes(undefined, id);
}
