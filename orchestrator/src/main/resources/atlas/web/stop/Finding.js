import { html, useState } from "/core/view.js";
import { Failed } from "/design/states.js";
import { useAnswer } from "/stop/answering.js";
import { Words } from "/stop/Words.js";
import { Exact } from "/text/Code.js";
import { Inline } from "/text/Markdown.js";

/** A fix starts an agent, so it is offered only at a stop. */
export function Finding({ item: { id, about }, change, stop, bare }) {
  const [waiving, setWaiving] = useState(false);
  const answer = useAnswer(change, stop);
  const button = (choice, label) =>
    stop?.options.some((option) => option.choice === choice) &&
    html`<button type="button" class="button small" aria-disabled=${answer.busy} onClick=${() => answer.send({ choice, item: id })}>${label}</button>`;
  const takesOthers = stop?.findings.some((other) => other.id !== id && other.about.blocking);
  return html`
    <div class="item finding">
      <p class="item-head">
        <span class="badge ${about.blocking ? "bad" : "quiet"}">${about.blocking ? "Blocking" : "Advisory"}</span>
        <span>Finding ${id}</span>${about.place && html`<${Exact} text=${about.place} />`}
      </p>
      ${!bare && html`<p class="lines"><${Inline} text=${about.reason} /></p>`}
      ${about.fix && html`<p class="lines fix"><strong>Fix: </strong><${Inline} text=${about.fix} /></p>`}
      <${Failed} problem=${!waiving && answer.problem} />
      ${
        waiving
          ? html`
            <${Words} draft="waiver ${change.name} ${id}" prompt="Why it can stay as it is" verb="Waive" answer=${answer}
              onSend=${(text) => answer.send({ choice: "WAIVE", item: id, text })} onCancel=${() => setWaiving(false)} />`
          : html`
            <div class="cluster">
              ${button("FIX", takesOthers ? "Have it fixed, with all that block" : "Have it fixed")}${button("FIXED", "I have fixed it")}
              <button type="button" class="button small" onClick=${() => setWaiving(true)}>Waive…</button>
            </div>`
      }
    </div>`;
}
