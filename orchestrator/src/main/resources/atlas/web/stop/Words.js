import { useDraft } from "/core/drafts.js";
import { html, useLayoutEffect, useRef } from "/core/view.js";
import { submitting, TextBox } from "/design/layout.js";
import { Failed } from "/design/states.js";

/** Asks for the words that go with an answer, or without a `prompt` only whether it is meant. */
export function Words({ draft, heading, prompt, oneLine, optional, verb, answer, onSend, onCancel, children }) {
  const [text, setText] = useDraft(draft);
  const form = useRef();
  useLayoutEffect(() => form.current.querySelector("textarea, input, .cancel").focus(), []);
  const send = async () => {
    if (await onSend(text)) setText(undefined);
  };
  const field = { "aria-label": prompt, placeholder: prompt, value: text, required: !optional };
  return html`
    <form ref=${form} class="words" onSubmit=${submitting(send)} onKeyDown=${(event) => event.key === "Escape" && onCancel()}>
      ${heading && html`<strong>${heading}</strong>`}
      ${children}
      ${prompt && oneLine && html`<input ...${field} onInput=${(event) => setText(event.target.value)} />`}
      ${prompt && !oneLine && html`<${TextBox} ...${field} onChange=${setText} />`}
      <${Failed} problem=${answer.problem} />
      <div class="cluster">
        <button class="button primary" aria-disabled=${answer.busy}>${verb}</button>
        <button type="button" class="button plain cancel" onClick=${onCancel}>Cancel</button>
      </div>
    </form>`;
}
