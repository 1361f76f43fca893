// What the explorer's pages do without being loaded again.
"use strict";

(() => {
  const notice = document.getElementById("notice");
  const parse = (html) => new DOMParser().parseFromString(html, "text/html");

  function tell(message) {
    notice.textContent = message;
  }

  // Gives the reply and its page, or throws what the page says went wrong.
  async function ask(address, options) {
    const reply = await fetch(address, options).catch(() => {
      throw new Error("The explorer is not answering. Is it still running?");
    });
    const page = parse(await reply.text());
    if (!reply.ok) throw new Error(page.getElementById("problem")?.textContent ?? reply.statusText);
    return { reply, page };
  }

  async function awaitPending() {
    const form = document.getElementById("asked");
    const options = form ? { method: "POST", body: new FormData(form) } : {};
    for (let pause = 150; document.querySelector("#awaited[data-pending]"); pause = Math.min(1.4 * pause, 1500)) {
      await new Promise((resume) => setTimeout(resume, pause));
      const part = (await ask(location.href, options)).page.getElementById("awaited");
      if (!part.hasAttribute("data-pending")) {
        document.getElementById("awaited").replaceWith(part);
        document.dispatchEvent(new Event("arrived"));
      }
    }
  }

  // The page keeps its place, the button its focus, and a note that could not be saved stays in its field.
  async function judge(form, button) {
    tell("Saving…");
    const body = new FormData(form, button);
    const { page } = await ask(form.action, { method: "POST", body, headers: { "X-Part": "verdict" } });
    const fresh = page.querySelector("form");
    const focused = form.contains(document.activeElement);
    form.replaceWith(fresh);
    if (focused) (fresh.querySelector("[aria-pressed=true]") ?? fresh.querySelector("button")).focus();
    tell(`Saved: ${button.value}.`);
    setTimeout(() => notice.textContent.startsWith("Saved") && tell(""), 2500);
  }

  async function searchWith(file) {
    tell("Looking at your picture…");
    const body = new FormData();
    body.append("picture", file);
    const { reply } = await ask(document.getElementById("by-picture").action, { method: "POST", body });
    // The server keeps no copy, so the results page shows this one. A TIFF cannot be drawn, and goes without.
    await keepPreview(file, new URL(reply.url).searchParams.get("image")).catch(() => {});
    tell("");
    location.assign(reply.url);
  }

  async function keepPreview(file, key) {
    const bitmap = await createImageBitmap(file, { resizeWidth: 320, resizeQuality: "high" });
    const canvas = Object.assign(document.createElement("canvas"), { width: bitmap.width, height: bitmap.height });
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
    sessionStorage.setItem(key, canvas.toDataURL("image/jpeg"));
  }

  async function complete(field) {
    const typed = field.value;
    const names = await (await fetch(`/names?${new URLSearchParams({ q: typed })}`)).json();
    if (field.value === typed) field.list.replaceChildren(...names.map(([name, life]) => new Option(life, name)));
  }

  const failed = (error) => tell(error.message);
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

  document.addEventListener("submit", (event) => {
    if (!event.target.matches(".verdict")) return;
    event.preventDefault();
    judge(event.target, event.submitter).catch(failed);
  });
  document.addEventListener("input", ({ target }) => {
    if (target.matches("[list=names]")) complete(target).catch(failed);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, textarea")) return;
    event.preventDefault();
    document.querySelector("[role=search] input").select();
  });
  document.getElementById("picture").addEventListener("change", ({ target }) => {
    if (target.files.length) searchWith(target.files[0]).catch(failed);
    target.value = "";
  });
  for (const name of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(name, (event) => {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", name === "dragover");
      if (name === "drop") searchWith(event.dataTransfer.files[0]).catch(failed);
    });
  }

  const dropped = document.getElementById("dropped");
  const preview = dropped && sessionStorage.getItem(dropped.dataset.key);
  if (preview) Object.assign(dropped, { src: preview, hidden: false });
  awaitPending().catch(failed);
})();
