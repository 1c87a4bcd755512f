// The page's own strings. py/mcpconf_build/translations.py extracts them by the rule that `messageNodes` follows.
const LANGUAGES = JSON.parse(document.getElementById("languages").text);
const ATTRIBUTES = ["aria-label", "placeholder", "title"];

let lang = "en";
export const isLanguage = (code) => Object.hasOwn(LANGUAGES, code);
export const pageData = () => LANGUAGES[lang].pageData;

// The first number to be formatted loads the locale's data, which a count under a thousand does not need.
const written = (value) => (Number.isInteger(value) && value < 1000 ? value : value.toLocaleString(lang));

export function _(message, values = {}) {
  const template = LANGUAGES[lang].strings[message] ?? message;
  return template.replace(/\{(\w+)\}/g, (_match, name) => written(values[name]));
}

// Found once, before anything is drawn, so that text from a config is never taken for a message.
const messages = [...messageNodes(document.documentElement)];

function* messageNodes(parent, skipText = false) {
  for (const node of (parent.content instanceof Node ? parent.content : parent).childNodes) {
    if (node instanceof Text && !skipText && /\p{L}/u.test(node.data)) yield [node, node.data];
    if (!(node instanceof Element)) continue;
    for (const attribute of node.attributes)
      if (ATTRIBUTES.includes(attribute.name)) yield [attribute, attribute.value];
    yield* messageNodes(node, skipText || node.matches('script, style, [translate="no"]'));
  }
}

export function setLanguage(code) {
  document.documentElement.lang = lang = code;
  for (const [node, source] of messages) {
    node.nodeValue = source.replace(/\S(.*\S)?/s, (text) => _(text.replace(/\s+/g, " ")));
  }
}
