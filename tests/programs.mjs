// The other programs that the tests drive: browsers, R and Python.
import { spawnSync } from "node:child_process";
import { findProgram, stop } from "../wasm/toolchain/shell.mjs";

/**
 * @param {string[]} packages
 * @returns {boolean} whether they could be installed, which takes root on a system with apt
 */
function installSystemPackages(packages) {
  if (process.getuid?.() !== 0) return false;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return [["update"], ["install", "--yes", "--no-install-recommends", ...packages]].every(
    (args) => spawnSync("apt-get", ["-qq", ...args], { env, stdio: "inherit" }).status === 0,
  );
}

/** @returns {void} */
export function installBrowsers() {
  if (!findChromium() && !installSystemPackages(["chromium", "fonts-inter"])) {
    stop("The browser tests need Chromium on the PATH. On Debian: sudo apt-get install chromium");
  }
  if (!findProgram(["firefox-esr", "firefox"]) && !installSystemPackages(["firefox-esr"])) {
    console.error("Firefox is not on the PATH, so its test is skipped.");
  }
  const hasWebKit = findProgram(["WebKitWebDriver"]) && findProgram(["xvfb-run"]);
  if (!hasWebKit && !installSystemPackages(["webkit2gtk-driver", "xvfb", "xauth"])) {
    console.error("WebKitWebDriver or xvfb-run is not on the PATH, so WebKit's test is skipped.");
  }
}

/**
 * The manual shows how to call phylodpp from R and Python, and the tests run what it shows.
 * @returns {void}
 */
export function installCallers() {
  const hasR = spawnSync("Rscript", ["-e", "library(jsonlite)"]).status === 0;
  if (hasR && findProgram(["python3"])) return;
  if (installSystemPackages(["r-base-core", "r-cran-jsonlite", "python3"])) return;
  console.error("R with jsonlite, or python3, is missing, so its test is skipped.");
}

/** @returns {string | undefined} */
export function findChromium() {
  return findProgram(["chromium", "chromium-browser", "google-chrome"]);
}
