// Asking Python on the server that sent this page. The handlers are in web/handlers.py.

async function post(name, request) {
  const options = { method: "POST", body: JSON.stringify(request), headers: { "Content-Type": "application/json" } };
  const response = await fetch(`api/${name}`, options).catch(() => null);
  if (response?.ok) return response;
  const reply = await response?.json().catch(() => null);
  if (response?.status === 413) throw new Trouble("That is too large to send.");
  throw new Trouble(reply?.error ?? "The server is not answering. Your work is still here.");
}

async function askPython(name, request) {
  return (await post(name, request)).json();
}
