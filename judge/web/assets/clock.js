// An exam's time left. It is the server's, so the computer's own clock cannot move it.

const BETWEEN_QUESTIONS_MS = 10000;
const BETWEEN_RETRIES_MS = 1500;
const LAST_MINUTES_MS = 5 * 60000;
const LAST_MOMENT_MS = 400;

/** @param {HTMLElement} clock */
export function runClock(clock) {
  const digits = clock.getElementsByTagName("strong")[0];
  let end = 0;
  let isOver = false;  // only the server can say so: while it is down, the clock stands still
  let isAnswered = true;
  let lastMoment = 0;
  let nextQuestion = 0;

  function show() {
    const left = Math.max(0, end - performance.now());
    const seconds = Math.ceil(left / 1000);
    const two = (/** @type {number} */ number) => String(Math.floor(number) % 60).padStart(2, "0");
    const time = `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
    const words = isOver ? clock.dataset.over : isAnswered ? time : `${time} ${clock.dataset.silent}`;
    if (digits.textContent !== words) digits.textContent = words || "";
    clock.classList.toggle("ending", left < LAST_MINUTES_MS);
    clock.setAttribute("role", isOver ? "alert" : "timer");
  }

  /** @param {number} left */
  function take(left) {
    [end, isOver, isAnswered] = [performance.now() + left, left <= 0, true];
    clearTimeout(lastMoment);
    // The editor saves what was typed up to then.
    const save = () => document.dispatchEvent(new Event("lastmoment"));
    if (left > LAST_MOMENT_MS) lastMoment = window.setTimeout(save, left - LAST_MOMENT_MS);
    askIn(isOver ? BETWEEN_QUESTIONS_MS : Math.min(left, BETWEEN_QUESTIONS_MS));
  }

  /**
   * Extra time may be given, and the computer may sleep.
   * @param {number} milliseconds
   */
  function askIn(milliseconds) {
    clearTimeout(nextQuestion);
    nextQuestion = window.setTimeout(() => {
      fetch(clock.dataset.ask || "").then((response) => response.json()).then((answer) => take(answer.left_ms), () => {
        isAnswered = false;
        askIn(BETWEEN_RETRIES_MS);
      });
    }, milliseconds);
  }

  document.addEventListener("visibilitychange", () => askIn(0));
  take(Number(clock.dataset.left));
  setInterval(show, 250);
  show();
}
