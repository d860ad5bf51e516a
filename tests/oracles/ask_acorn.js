// Reads a JSON list of [text, start symbol], and prints what acorn makes of each: its error, or the
// offsets at which the statements and fields start and end that a line break can end.
const acorn = require("/usr/share/nodejs/acorn");

const ENDED = /^(Expression|Return|Throw|Break|Continue)Statement$|^PropertyDefinition$/;

function addSpans(node, spans) {
    if (ENDED.test(node.type)) spans.push([node.start, node.end]);
    for (const child of Object.values(node)) {
        if (child && typeof child === "object") addSpans(child, spans);
    }
    return spans;
}

function answer([text, sourceType]) {
    try {
        const options = { ecmaVersion: 2022, allowHashBang: true, sourceType };
        return { spans: addSpans(acorn.parse(text, options), []) };
    } catch (error) {
        return { error: error.message };
    }
}

console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(answer)));
