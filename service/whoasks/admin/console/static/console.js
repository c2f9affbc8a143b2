// Keeps a page current without moving its reader, and says so when it cannot.
import { drawCharts } from "./charts.js";

const EVERY = 4000; // milliseconds
const PATIENCE = 10000;

const offline = document.getElementById("offline");
let lastAnswer = new Date();
let asking = false;

const keepingState = {
  restoreFocus: true,
  callbacks: {
    // What the reader opened or typed is theirs.
    beforeAttributeUpdated: (name, node) =>
      name !== "open" && !(name === "value" && node.matches("input")),
    beforeNodeRemoved: (node) => !node.parentElement?.matches("[data-chart]"),
  },
};

// A button stays usable when signed out, since signing in completes what it asks for.
function warn(problem, isReachable = false) {
  for (const button of document.querySelectorAll("#page form button")) {
    if (problem && !isReachable) button.disabled = true; // the next update restores it
  }
  const time = lastAnswer.toISOString().slice(11, 19);
  const text = problem && `${problem} What you see dates from ${time} UTC.`;
  if (offline.textContent !== text) offline.textContent = text; // or it is announced again
  document.body.classList.toggle("blind", Boolean(problem));
}

async function refresh() {
  if (asking || document.hidden) return;
  asking = true;
  if (new Date() - lastAnswer > EVERY + 2 * PATIENCE && !offline.textContent) {
    warn("This page is out of date."); // the tab was hidden, or the machine slept
  }
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE) });
    const fetched = new DOMParser().parseFromString(await response.text(), "text/html");
    const page = fetched.getElementById("page");
    if (page) {
      Idiomorph.morph(document.getElementById("page"), page, keepingState);
      drawCharts();
      lastAnswer = new Date();
      warn("");
    } else if (response.status === 401) {
      warn("You are signed out. Reload to sign in.", true);
    } else {
      warn(`This page has stopped updating (error ${response.status}). Reload to see why.`);
    }
  } catch {
    warn("This replica cannot be reached.");
  } finally {
    asking = false;
  }
}

drawCharts();
setInterval(refresh, EVERY);
document.addEventListener("visibilitychange", refresh);
window.addEventListener("resize", drawCharts);
