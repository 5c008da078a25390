import { useDraft } from "/core/drafts.js";
import { link } from "/core/route.js";
import { classes, html, useLayoutEffect, useRef, useState } from "/core/view.js";
import { capital, count } from "/core/words.js";
import { Icon } from "/design/Icon.js";
import { Failed } from "/design/states.js";
import { useAnswer } from "/stop/answering.js";
import { Words } from "/stop/Words.js";
import { Exact } from "/text/Code.js";

/** These are given beside the question, finding, step or message that they are about. */
const IN_PLACE = ["ANSWER", "FIX", "FIXED", "WAIVE", "DONE", "MESSAGE"];
const IN_SIGHT = ["APPROVE", "ALWAYS", "BUDGET", "REPAIR", "REVISE", "DECLINE"];
const PROMPTS = { CHECK: "The command", BUDGET: "Dollars, for the whole run" };

/** What the workflow says that an option means: all of it for an approval, and else its first clause. */
const label = ({ choice, meaning }) =>
  capital(choice === "APPROVE" || choice === "ALWAYS" ? meaning : meaning.split(/[;,]/)[0]);

function More({ options, choose }) {
  const menu = useRef();
  const close = () => {
    menu.current.open = false;
  };
  const onKeyDown = (event) => {
    if (event.key !== "Escape") return;
    close();
    menu.current.firstChild.focus();
  };
  return html`
    <details class="more-answers" ref=${menu} onKeyDown=${onKeyDown}
      onFocusOut=${(event) => event.relatedTarget && !menu.current.contains(event.relatedTarget) && close()}>
      <summary class="button plain">More</summary>
      <div>
        ${options.map((option) => html`<button type="button" onClick=${() => choose(option)}>${capital(option.meaning)}</button>`)}
      </div>
    </details>`;
}

const Comments = ({ comments, remove }) => html`
  <ul class="sent-along">
    ${comments.map(
      (comment) => html`
        <li>
          <span class="quiet"><${Exact} text="${comment.file}:${comment.line}" /></span>
          <span class="clip grow">${comment.text}</span>
          <button type="button" class="button plain small" onClick=${() => remove(comment)}>Remove</button>
        </li>`,
    )}
  </ul>`;

/** The ways to answer a stop, as the workflow offers them. */
export function Answers({ change, stop, topic, message, comments, setComments, onTaken }) {
  const answer = useAnswer(change, stop);
  const [taken, setTaken] = useState(false);
  const [begun, begin] = useDraft(`choice ${topic}`);
  const bar = useRef();
  const cancelled = useRef(false);
  useLayoutEffect(() => {
    if (cancelled.current) bar.current.querySelector("button")?.focus();
    cancelled.current = false;
  });

  const options = stop.options.filter((option) => !IN_PLACE.includes(option.choice));
  const approves = options.some((option) => option.choice === "APPROVE");
  const remedies = stop.kind === "CHECK" || !approves ? ["RESUME", "CHECK"] : [];
  const inSight = options.filter(({ choice }) => IN_SIGHT.includes(choice) || remedies.includes(choice));
  const hidden = options.filter((option) => !inSight.includes(option));
  const pending = options.find((option) => option.choice === begun);
  const revises = (option) => option.choice === "REVISE" && comments.length > 0;
  // An approval that overrules the checks, or waives a plan's blocking findings, is not the one to point to.
  const objected = stop.kind === "CHECK" || (stop.kind === "PLAN" && stop.findings.some(({ about }) => about.blocking));
  const leads = ({ choice }) => (choice === "APPROVE" && !objected) || choice === "BUDGET";
  const primary = options.find(revises) ?? options.find(leads);

  async function send(option, text) {
    const reworded = option.choice === "APPROVE" && message !== stop.draft && message.trim();
    const sent = await answer.send({
      ...(reworded ? { choice: "MESSAGE", text: message } : { choice: option.choice, text }),
      comments: revises(option) ? comments.map(({ editing, ...comment }) => comment) : [],
    });
    if (sent) {
      setTaken(true);
      begin(undefined);
      if (option.choice !== "RESUME" && option.choice !== "EDIT") onTaken();
    }
    return sent;
  }

  const drastic = ({ choice }) =>
    choice === "SKIP" || choice === "UNDO" || (choice === "DECLINE" && stop.kind === "PLAN");
  const dropsComments = ({ choice }) => comments.length > 0 && !["REVISE", "RESUME", "EDIT"].includes(choice);
  const choose = (option) =>
    option.needsText || drastic(option) || dropsComments(option) ? begin(option.choice) : send(option);
  const cancel = () => {
    cancelled.current = true;
    begin(undefined);
  };

  const buttons = html`
    <div class="cluster">
      ${inSight.map(
        (option) => html`
          <button type="button" class=${classes("button", option === primary && "primary")} title=${capital(option.meaning)}
            onClick=${() => choose(option)}>
            ${label(option)}${revises(option) ? ` with ${count(comments.length, "comment")}` : option.needsText && "…"}
          </button>`,
      )}
      <span class="grow" />
      ${hidden.length > 0 && html`<${More} options=${hidden} choose=${choose} />`}
      <a class="button plain" href=${link()} title="Leave it waiting. Nothing is lost.">Later</a>
    </div>`;
  const form =
    pending &&
    html`
      <${Words} key=${pending.choice} draft="${pending.choice} ${topic}" heading=${capital(pending.meaning)}
        prompt=${pending.needsText && (PROMPTS[pending.choice] ?? "Say what should change")} oneLine=${pending.choice in PROMPTS}
        optional=${revises(pending)} verb=${pending.needsText ? "Send" : label(pending)} answer=${answer}
        onSend=${(text) => send(pending, text)} onCancel=${cancel}>
        ${revises(pending) && html`<${Comments} comments=${comments} remove=${(gone) => setComments(comments.filter((each) => each !== gone))} />`}
        ${dropsComments(pending) && html`<p class="warn small">This drops your ${count(comments.length, "comment")} unsent.</p>`}
      <//>`;
  const underWay = html`<p class="cluster quiet under-way" role="status"><${Icon} name="working" />${taken ? "Carrying on…" : "Sending…"}</p>`;

  // A command is approved only from below its last line.
  return html`
    <section ref=${bar} class=${classes("answers stack", stop.kind !== "COMMAND" && "pinned")} aria-label="Your answer">
      <${Failed} problem=${!form && answer.problem} />
      ${taken ? underWay : form || (answer.busy ? underWay : buttons)}
    </section>`;
}
