// The pieces of a tooltip. Names and docs come from users' files, so they are only ever set as text.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  text = "",
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** A paragraph in which text between backticks is shown as code. */
export function prose(doc: string): HTMLElement {
  const paragraph = element("p", "assist-doc");
  const parts = doc.split(/`([^`]+)`/);
  paragraph.append(...parts.map((part, index) => (index % 2 === 1 ? element("code", "assist-code", part) : part)));
  return paragraph;
}
