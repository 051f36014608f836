// Starts the page's explorables, fetching the script of each only where it appears.

for (const root of document.querySelectorAll("[data-explorable]")) {
  import(`./explorables/${root.dataset.explorable}.js`).then(({ start }) => {
    start(root, JSON.parse(root.querySelector("script").textContent));
    root.querySelector("fieldset").disabled = false;
  });
}
