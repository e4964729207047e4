// Follows Airflow's theme, and copies SQL and links. The page is complete without either.
"use strict";

const isFramed = window.parent !== window;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function followTheme() {
  // Airflow marks its own root element, and remembers the reader's choice for a tab of its own.
  const chosen = isFramed ? parent.document.documentElement.className : localStorage.getItem("theme");
  const isDark = /dark|light/.test(chosen) ? chosen.includes("dark") : prefersDark.matches;
  document.documentElement.classList.toggle("dark", isDark);
  dispatchEvent(new Event("themechange"));
}

async function copySql({ target }) {
  if (!target.matches("[data-copy]")) return;
  const sql = target.nextElementSibling;
  getSelection().selectAllChildren(sql); // Over plain HTTP there is no clipboard, and Ctrl-C must do.
  await navigator.clipboard.writeText(sql.textContent);
  target.textContent = "Copied";
}

async function copyLink({ target }) {
  if (!target.matches("[data-copy-link]")) return;
  await navigator.clipboard.writeText(target.previousElementSibling.href);
  target.textContent = "Copied";
}

followTheme();
prefersDark.addEventListener("change", followTheme);
addEventListener("storage", followTheme);
addEventListener("click", copySql);
addEventListener("click", copyLink);
if (isFramed) {
  new MutationObserver(followTheme).observe(parent.document.documentElement, { attributeFilter: ["class"] });
}
