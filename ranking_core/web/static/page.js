// Follows Airflow's theme, keeps its address bar on the view being shown, and copies SQL.
// The page is complete without any of this.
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

// Airflow always opens its frame at the first view, so the view's address rides in Airflow's fragment.
function shareAddress() {
  const root = new URL(".", location).href;
  const wanted = parent.location.hash.slice(1);
  if (location.href === root && /^[a-z]*\?/.test(wanted)) {
    location.replace(root + wanted);
  } else if (location.search) {
    const view = location.pathname.split("/").pop() + location.search;
    parent.history.replaceState(parent.history.state, "", `${parent.location.pathname}#${view}`);
  }
}

async function copySql({ target }) {
  if (!target.matches("[data-copy]")) return;
  const sql = target.nextElementSibling;
  getSelection().selectAllChildren(sql); // Over plain HTTP there is no clipboard, and Ctrl-C must do.
  await navigator.clipboard.writeText(sql.textContent);
  target.textContent = "Copied";
}

followTheme();
prefersDark.addEventListener("change", followTheme);
addEventListener("storage", followTheme);
addEventListener("click", copySql);
if (isFramed) {
  new MutationObserver(followTheme).observe(parent.document.documentElement, { attributeFilter: ["class"] });
  shareAddress();
}
