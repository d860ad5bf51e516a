// `node with_acorn.js scripts LIST` prints those files of LIST that acorn takes as scripts.
// `node with_acorn.js tree LIST` parses them, and prints what harness.hpp does.
const acorn = require("/usr/share/nodejs/acorn");
const fs = require("fs");

const [task, list] = process.argv.slice(2);
const paths = fs.readFileSync(list, "utf8").split("\n").filter(Boolean);
const texts = paths.map((path) => fs.readFileSync(path, "utf8"));
const parse = (text) => acorn.parse(text, { ecmaVersion: 2022, allowHashBang: true });

function isScript(text) {
    try {
        parse(text);
        return true;
    } catch {
        return false;
    }
}

if (task === "scripts") {
    console.log(paths.filter((_, index) => isScript(texts[index])).join("\n"));
} else {
    // The first passes warm the JIT compiler up, so the best one is among the last.
    let best = Infinity;
    let count = 0;
    for (let pass = 0; pass < 8; ++pass) {
        const start = performance.now();
        count = texts.reduce((sum, text) => sum + parse(text).body.length, 0);
        best = Math.min(best, performance.now() - start);
    }
    console.log(count, best / 1000, process.resourceUsage().maxRSS);
}
