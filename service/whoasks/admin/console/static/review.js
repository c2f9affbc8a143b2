// A key presses the button that names it. A key that is held down labels only one reply.
document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const buttons = [...document.querySelectorAll("[aria-keyshortcuts]")];
  buttons.find((each) => each.getAttribute("aria-keyshortcuts") === event.key.toLowerCase())?.click();
});
