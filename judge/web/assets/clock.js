// An exam's time left. It is the server's, so the computer's own clock cannot move it.

const BETWEEN_QUESTIONS_MS = 10000;
const LAST_MINUTES_MS = 5 * 60000;
const LAST_MOMENT_MS = 400;

/** @param {HTMLElement} clock */
export function runClock(clock) {
  const digits = clock.getElementsByTagName("strong")[0];
  let end = performance.now() + Number(clock.dataset.left);
  let lastMoment = 0;

  function show() {
    const left = end - performance.now();
    const seconds = Math.ceil(left / 1000);
    const two = (/** @type {number} */ number) => String(Math.floor(number) % 60).padStart(2, "0");
    const words = left > 0 ? `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}` : clock.dataset.over;
    if (digits.textContent !== words) digits.textContent = words || "";
    clock.classList.toggle("ending", left < LAST_MINUTES_MS);
    clock.setAttribute("role", left > 0 ? "timer" : "alert");
  }

  // The editor saves what was typed up to then.
  function planLastMoment() {
    clearTimeout(lastMoment);
    const wait = end - performance.now() - LAST_MOMENT_MS;
    if (wait > 0) lastMoment = window.setTimeout(() => document.dispatchEvent(new Event("lastmoment")), wait);
  }

  // Extra time may have been given, or the computer may have slept.
  async function ask() {
    try {
      const answer = await (await fetch(clock.dataset.ask || "")).json();
      end = performance.now() + answer.left_ms;
      planLastMoment();
    } catch {
      // It counts on by itself.
    }
  }

  setInterval(show, 250);
  setInterval(ask, BETWEEN_QUESTIONS_MS);
  document.addEventListener("visibilitychange", ask);
  planLastMoment();
  show();
}
