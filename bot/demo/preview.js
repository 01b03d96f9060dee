// simcord's own page, and then where the demo departs from it.
import "/simcord.js";

// A hand grows as it is played, which could push its buttons below the screen. So the newest
// message stays in view from a press of one of its buttons until the reader scrolls.
const timeline = document.getElementById("channel-timeline");
const messages = document.getElementById("channel-message-list");
let pressed = null;

function notePress({ target }) {
  const isButton = target.closest("button:not(.select-trigger)");
  pressed = isButton && target.closest(".channel-message");
}

timeline.addEventListener("click", notePress, { capture: true });
for (const scrolling of ["wheel", "touchmove"]) {
  timeline.addEventListener(scrolling, () => (pressed = null), { passive: true });
}
const sizes = new ResizeObserver(() => {
  if (!pressed || pressed !== messages.lastElementChild) return;
  pressed.scrollIntoView({ block: "end" });
  timeline.dispatchEvent(new Event("scroll")); // or simcord may put its last position back first
});
sizes.observe(messages);
sizes.observe(timeline);
