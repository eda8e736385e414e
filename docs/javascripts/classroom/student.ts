/** A student opens a homework link, says who they are, and saves a file to hand in. */

import { button, download, make, part } from "../dom";
import { keys, load, onChange } from "../store";
import { getNote, setNote } from "../tab-storage";
import { count } from "../words";
import { isHomework } from "../work/entries";
import { attempt, call, type Download, onActions } from "./calls";
import { type Homework, Paper, type Saved } from "./paper";

const MARK = "#set=";

/** Gets, sets or (with null) forgets who is working in this tab, so that a reload does not ask again. */
function working(id: string, student?: string | null): string | null {
  if (student !== undefined) setNote(`homework/${id}`, student);
  return getNote(`homework/${id}`);
}

const savedUnder = (start: string) =>
  keys()
    .filter((key) => key.startsWith(start))
    .flatMap((key) => load<Saved>(key, isHomework) ?? []);

export class StudentPage {
  private homework?: Homework;
  private paper?: Paper;

  constructor(
    private panel: HTMLElement,
    signal: AbortSignal,
  ) {
    this.part("sign-in").addEventListener("submit", (event) => {
      event.preventDefault();
      this.run(() => this.start(this.nameField.value));
    });
    onActions(panel, {
      leave: () => {
        this.askName();
        this.nameField.focus();
      },
      save: () => this.run(() => this.saveFile()),
    });
    addEventListener("hashchange", () => location.hash.startsWith(MARK) && this.run(() => this.open()), {
      signal,
    });
    onChange((key) => this.paper?.reload(key), signal);
    signal.addEventListener("abort", () => this.paper?.close());
    this.run(() => this.open());
  }

  private part(name: string): HTMLElement {
    return part(this.panel, `[data-part="${name}"]`);
  }

  private get nameField(): HTMLInputElement {
    return part(this.panel, '[name="student"]');
  }

  private run(job: () => Promise<void>): void {
    this.complain("");
    attempt((words) => this.complain(words), job);
  }

  private complain(words: string): void {
    Object.assign(this.part("problem"), { textContent: words, hidden: !words });
  }

  private show(stage: string, ...offers: HTMLElement[]): void {
    this.paper?.close();
    this.paper = undefined;
    for (const name of ["none", "sign-in", "paper"]) this.part(name).hidden = name !== stage;
    this.part("earlier").replaceChildren(...offers);
  }

  private async open(): Promise<void> {
    if (!location.hash.startsWith(MARK)) {
      const begun = new Map(savedUnder("homework/").map(({ link, title }) => [link, title]));
      const offers = [...begun].map(([link, title]) =>
        button(`Carry on with ${title}`, () => Object.assign(location, { hash: link })),
      );
      return this.show("none", ...offers);
    }
    this.show("", make("p", {}, "Opening your homework…"));
    this.homework = await call<Homework>("describe", { link: location.hash }).finally(() => this.show(""));
    const { id, title, asks, exercises } = this.homework;
    document.querySelector(".md-content h1")?.replaceChildren(title);
    this.part("about").textContent = `This homework has ${count(exercises.length, "question")}.`;
    this.part("asks").textContent = `Your ${asks}`;
    const student = working(id);
    if (student) await this.start(student);
    else this.askName();
  }

  private askName(): void {
    const { id } = this.homework as Homework;
    working(id, null);
    const offers = savedUnder(`homework/${id}/`).map(({ student }) =>
      button(`Carry on as ${student}`, () => this.run(() => this.start(student))),
    );
    this.nameField.value = "";
    this.show("sign-in", ...offers);
  }

  private async start(typed: string): Promise<void> {
    const homework = this.homework as Homework;
    const { student, key } = await call<{ student: string; key: string }>("identify", { typed });
    const hadFocus = this.panel.contains(document.activeElement);
    working(homework.id, student);
    this.show("paper");
    this.part("student").textContent = student;
    this.paper = new Paper(this.part("cards"), homework, student, `homework/${homework.id}/${key}`, {
      complain: (words) => this.complain(words),
      say: (words) => {
        const status = part(this.panel, '.tp-hw-bar [role="status"]');
        if (status.textContent !== words) status.textContent = words;
      },
    });
    if (hadFocus) Object.assign(this.part("paper"), { tabIndex: -1 }).focus({ preventScroll: true });
  }

  private async saveFile(): Promise<void> {
    const paper = this.paper as Paper;
    const { link, student, work } = paper.saved;
    const time = new Date().toISOString();
    const { name, text } = await call<Download>("hand_in", { link, student, work, time });
    download(name, "application/json", text);
    paper.handedIn(time);
  }
}
