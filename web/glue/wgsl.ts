// WGSL highlighting. It is a tokenizer, not a grammar, so half-typed code keeps its colours,
// and it picks out the annotations inside doc comments, which no WGSL grammar knows.

import {
  HighlightStyle,
  type IndentContext,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const KEYWORD =
  /^(alias|break|case|const|const_assert|continue|continuing|default|diagnostic|discard|else|enable|fn|for|if|let|loop|override|requires|return|struct|switch|var|while)$/;
const TYPE = /^(bool|[fiu]32|f16|vec[234][fhiu]?|mat[234]x[234][fh]?|array|ptr|sampler\w*|texture_\w+|[A-Z]\w*[a-z]\w*)$/;

interface State {
  /** Block comments nest. */
  commentDepth: number;
  inDocComment: boolean;
  openBrackets: number;
}

function token(stream: StringStream, state: State): string | null {
  if (stream.sol()) state.inDocComment = false;
  if (state.commentDepth > 0) return blockComment(stream, state);
  if (state.inDocComment) {
    if (stream.match(/^@\w+(\([^)]*\)?)?/)) return "meta";
    stream.match(/^.[^@]*/);
    return "comment";
  }
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/[/!]/)) {
    state.inDocComment = true;
    return "comment";
  }
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match("/*", false)) return blockComment(stream, state);
  if (stream.match(/^(0x[\da-f.]+|(\d+\.?\d*|\.\d+)(e[+-]?\d+)?)[fhiu]?/i)) return "number";
  if (stream.match(/^@\w+/)) return "meta";
  if (stream.match(/^[\p{L}_][\p{L}\p{N}_]*/u)) return name(stream);
  if (stream.eat(/[{([]/)) state.openBrackets += 1;
  else if (stream.eat(/[})\]]/)) state.openBrackets = Math.max(state.openBrackets - 1, 0);
  else stream.next();
  return null;
}

function indent(state: State, line: string, context: IndentContext): number {
  return Math.max(state.openBrackets - (/^[})\]]/.test(line) ? 1 : 0), 0) * context.unit;
}

function name(stream: StringStream): string | null {
  const word = stream.current();
  if (KEYWORD.test(word)) return "keyword";
  if (word === "true" || word === "false") return "number";
  if (TYPE.test(word)) return "typeName";
  return stream.peek() === "(" ? "variableName.function" : null;
}

function blockComment(stream: StringStream, state: State): string {
  do {
    if (stream.match("/*")) state.commentDepth += 1;
    else if (stream.match("*/")) state.commentDepth -= 1;
    else stream.next();
  } while (state.commentDepth > 0 && !stream.eol());
  return "comment";
}

export const wgsl: Extension = [
  StreamLanguage.define<State>({
    name: "wgsl",
    startState: (): State => ({ commentDepth: 0, inDocComment: false, openBrackets: 0 }),
    token,
    indent,
    languageData: {
      commentTokens: { line: "//" },
      closeBrackets: { brackets: ["(", "[", "{"] },
      indentOnInput: /^\s*\}$/,
    },
  }),
  // The colours are in static/styles/code.css.
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, class: "wgsl-keyword" },
      { tag: tags.typeName, class: "wgsl-type" },
      { tag: tags.function(tags.variableName), class: "wgsl-call" },
      { tag: tags.number, class: "wgsl-number" },
      { tag: tags.comment, class: "wgsl-comment" },
      { tag: tags.meta, class: "wgsl-annotation" },
    ]),
  ),
];
