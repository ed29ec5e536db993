// The marks of the predicted path as a list. Choosing one shows the map at that time.

import { lookAt, shownTime } from "../state/time";
import { Failure } from "../ui/Status";
import type { Loaded } from "../ui/useLoad";
import { noteOf } from "./layers/course";
import type { Course } from "./model/course";

const MOST_STOPS = 6;

interface Props {
  course: Course | null;
  prediction: Loaded<unknown>;
}

export function Itinerary({ course, prediction }: Props) {
  if (prediction.error) {
    return (
      <div class="map-itinerary">
        <h3 class="caption">No predicted path</h3>
        <Failure error={prediction.error} retry={prediction.retry} />
      </div>
    );
  }
  if (prediction.value === undefined) {
    return (
      <p class="map-itinerary muted" role="status">
        Predicting…
      </p>
    );
  }
  const now = shownTime.value;
  const stops = course?.marks.filter(({ time }) => time > now).slice(0, MOST_STOPS) ?? [];
  return stops.length === 0 ? null : (
    <ol class="map-itinerary" aria-label="Predicted path">
      {stops.map((mark, index) => (
        <li key={index} class={`patch-${mark.arc.patch % 4} ${mark.kind}`}>
          <button
            type="button"
            class="quiet"
            title="Show that time"
            onClick={() => lookAt(mark.time)}
          >
            <span>{mark.title}</span>
            <span class="muted figure">{noteOf(mark, now)}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}
