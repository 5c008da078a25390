import { url } from "/core/api.js";
import { html } from "/core/view.js";
import { count } from "/core/words.js";
import { Empty, Loaded } from "/design/states.js";
import { useLive } from "/runs/live.js";
import { cost, listLink } from "/runs/measures.js";
import { NoteBox } from "/runs/NoteBox.js";
import { RunList } from "/runs/RunList.js";
import { Timeline } from "/runs/Timeline.js";

/** A change's tab. */
export function ChangeRuns({ change: { loggedAs } }) {
  const resource = useLive(url`/api/model-runs?change=${loggedAs}`);
  return html`
    <${Loaded} resource=${resource} what="the model runs">
      ${({ runs, totals }) =>
        runs.length === 0
          ? html`<${Empty} icon="chart" title="No model has worked on this change here">Its runs will be listed as they start.<//>`
          : html`
            <${NoteBox} pulse=${resource.pulse} runs=${runs} />
            <p class="small quiet">
              ${count(totals.spent.requests, "request")} · Cost: ${cost(totals.spent)} ·${" "}
              <a class="link" href=${listLink({ change: loggedAs })}><u>By agent, model and task</u></a>
            </p>
            <${Timeline} runs=${runs} />
            <${RunList} runs=${runs} total=${totals.runs} />`}
    <//>`;
}
