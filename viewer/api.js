/** Posts a body to an endpoint. Throws an Error with the server's own words. */
export async function post(endpoint, options, body) {
  let response;
  try {
    response = await fetch(`v1/${endpoint}?${new URLSearchParams(options)}`, { method: "POST", body });
  } catch {
    throw new Error("The server does not answer. Start danwa serve again.");
  }
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Error(error ?? `The server answered with status ${response.status}.`);
}

/** The JSON line of each document in a reply. They stay text, so a user's own fields keep every digit. */
export async function linesOf(response) {
  return (await response.text()).split("\n").filter(Boolean);
}

/** Runs `work` for the newest value only, and never twice at once. */
export function newestOnly(work) {
  let waiting = null;
  let running = false;
  return async (value) => {
    waiting = { value };
    if (running) return;
    running = true;
    try {
      while (waiting) {
        const next = waiting;
        waiting = null;
        await work(next.value);
      }
    } finally {
      running = false;
    }
  };
}
