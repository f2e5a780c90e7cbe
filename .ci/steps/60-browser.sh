# Lints and type-checks the pages' scripts, and tests the pages in Chromium.
.ci/apt chromium
command -v npm >/dev/null || .ci/apt nodejs npm
cd tests/browser
npm ci --silent --no-audit --no-fund
npm run --silent lint
npm test --silent
