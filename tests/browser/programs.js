// Makes small random WGSL programs, and knows what each must give.
//
// An expression is `{ type, text, run }`, where `run` works out its value. A statement is `{ text, run }`, where `run`
// may return a jump. Nothing is recursive in WGSL, so each variable keeps its own value.

/** Thrown for a float that a GPU might round. The program that made it is dropped. */
class Inexact extends Error {}

/** The largest of each type that an f32 can hold. */
const [LARGEST_I32, LARGEST_U32] = [2 ** 31 - 128, 2 ** 32 - 256];
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Wraps a whole number. A float must be so plain that no order of working can round it. */
function fitted(element, value) {
  if (element === "bool") return Boolean(value);
  if (element === "i32") return value | 0;
  if (element === "u32") return value >>> 0;
  if (Math.abs(value) > 4096 || !Number.isInteger(value * 256)) throw new Inexact();
  return value;
}

function converted(from, to, value) {
  if (from === "f32" && to === "i32") return clamp(Math.trunc(value), -(2 ** 31), LARGEST_I32) | 0;
  if (from === "f32" && to === "u32") return clamp(Math.trunc(value), 0, LARGEST_U32) >>> 0;
  return fitted(to, Number(value));
}

/** Each takes its operands, and then their element type. The result is yet to be fitted. */
const OPERATORS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b, element) => (element === "f32" ? a * b : Math.imul(a, b)),
  "/": (a, b) => (b === 0 ? a : a / b),
  "%": (a, b) => (b === 0 ? 0 : a % b),
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => a << b,
  ">>": (a, b, element) => (element === "u32" ? a >>> b : a >> b),
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

const roundToEven = (value) => (Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value));

/** The name, the element types, the number of arguments and the meaning of built-ins that work on each component. */
const BUILT_INS = [
  ["abs", "i32 u32 f32", 1, Math.abs],
  ["min", "i32 u32 f32", 2, Math.min],
  ["max", "i32 u32 f32", 2, Math.max],
  ["sign", "i32 f32", 1, Math.sign],
  ["clamp", "i32 u32", 3, clamp],
  ["floor", "f32", 1, Math.floor],
  ["ceil", "f32", 1, Math.ceil],
  ["trunc", "f32", 1, Math.trunc],
  ["round", "f32", 1, roundToEven],
  ["fract", "f32", 1, (value) => value - Math.floor(value)],
  ["saturate", "f32", 1, (value) => clamp(value, 0, 1)],
  ["step", "f32", 2, (edge, value) => Number(edge <= value)],
  ["fma", "f32", 3, (a, b, c) => a * b + c],
];

/** Applies a function to scalars, or to each component of vectors, among which a scalar stands for all. */
function eachComponent(values, apply) {
  const vector = values.find(Array.isArray);
  if (!vector) return apply(...values);
  return vector.map((_, index) => apply(...values.map((value) => (Array.isArray(value) ? value[index] : value))));
}

/** Constant expressions, with their types and values. */
const CONSTANTS = [
  ["(1 << 40) >> 38", "i32", 4],
  ["5000000000 / 1000000", "i32", 5000],
  ["0x100000000 - 1", "u32", 2 ** 32 - 1],
  ["0xffffffff", "u32", 2 ** 32 - 1],
  ["1 << 31", "u32", 2 ** 31],
  ["-2147483648", "i32", -(2 ** 31)],
  ["-2147483647 - 1", "i32", -(2 ** 31)],
  ["65536 * 65536 % 1000", "i32", 296],
  ["-7 % 3", "i32", -1],
  ["-7 / 2", "i32", -3],
  ["~5 & 0xff", "u32", 250],
  ["max(3000000000, 7) / 1000000", "i32", 3000],
  ["select(1, 2, 4294967296 > 1)", "i32", 2],
  ["7 / 2", "f32", 3],
  ["7 / 2.0", "f32", 3.5],
  ["-7.5 % 2", "f32", -1.5],
  ["1e60 / 1e60", "f32", 1],
  ["16777217.0 - 16777216.0", "f32", 1],
  ["0x1.8p1", "f32", 3],
  ["mix(1.0, 3.0, 0.25)", "f32", 1.5],
  ["mix(2, 4, 0.5)", "f32", 3],
  ["mix(vec2(0.0, 4.0), vec2(8.0), 0.5).y", "f32", 6],
  ["smoothstep(0.0, 2.0, 1.0)", "f32", 0.5],
  ["bitcast<u32>(1.0f)", "u32", 0x3f800000],
  ["bitcast<f32>(0x40200000u)", "f32", 2.5],
  ["bitcast<i32>(0xfffffffeu)", "i32", -2],
  ["u32(-1i)", "u32", 2 ** 32 - 1],
  ["i32(-2.75)", "i32", -2],
  ["array(3, 5, 8)[1]", "u32", 5],
  ["dot(vec2(1, 2), vec2(3, 4))", "i32", 11],
];

export class Random {
  constructor(seed) {
    this.state = [...String(seed)].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619), 2166136261);
  }

  below(count) {
    this.state = (this.state + 0x9e3779b9) | 0;
    const once = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
    return ((twice ^ (twice >>> 15)) >>> 0) % count;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  oneIn(count) {
    return this.below(count) === 0;
  }
}

/** Names that WGSL allows, and that GLSL, HLSL, the three.js page or the translator itself has a use for. */
const OWNED = `in out inout input output main float int uint half double ivec2 uvec3 bvec2 float3 int2 uint4 bool2 mat2
  uniform sample texture matrix vector line point flat linear void not equal lessThan lerp frac mul asint asuint roundEven
  floatBitsToInt length gl_FragCoord gl_Position GL_ES _webgl_x defined a__b in_ _x größe PI CAST PAINT VEIL cameraPosition
  viewMatrix isOrthographic position made a0 result Texture2D cbuffer sampler2D dword string triangle Light look_tuned
  scumble_step_1 scumble_again scumble_rest`.split(/\s+/);

const ELEMENTS = ["i32", "u32", "f32", "bool"];
const LITERALS = { i32: [0, 1, 2, 3, 7, -1, -5, 100, 65537, 2 ** 31 - 1], u32: [0, 1, 2, 3, 7, 33, 255, 2 ** 31, 2 ** 32 - 1], f32: [0, 1, 2, 3, 0.5, -1.5, -4, 2.25], bool: [false, true] };
const ARITHMETIC = ["+", "-", "*", "/", "%"];
const OPERATORS_OF = { i32: [...ARITHMETIC, "/", "%", "&", "|", "^", "<<", ">>"], f32: ARITHMETIC, bool: ["&", "|"] };
OPERATORS_OF.u32 = OPERATORS_OF.i32;
const TIGHTNESS = { "+": 1, "-": 1, "*": 2, "/": 2, "%": 2 };
const [UNARY, PRIMARY] = [3, 4];

/** Each program is run on each of these. They come at run time, so that no compiler can fold them. */
export const INPUTS = [
  { a: 7, b: -3, u: 5, x: 2.5 },
  { a: -(2 ** 31), b: -1, u: 0, x: -1.75 },
  { a: -13, b: 0, u: 35, x: 0 },
  { a: 2 ** 31 - 1, b: 4, u: 2 ** 32 - 1, x: -6.5 },
];
const PARAMETERS = { a: "i32", b: "i32", u: "u32", x: "f32" };

function numbers(element, size = 1) {
  const vector = element === "bool" ? `vec${size}<bool>` : `vec${size}${element[0]}`;
  return { element, size, name: size === 1 ? element : vector };
}

const [I32, U32, F32, BOOL] = ELEMENTS.map((element) => numbers(element));
const indented = (text) => text.replaceAll(/^/gm, "    ");
const braced = (...texts) => `{\n${indented(texts.filter(Boolean).join("\n"))}\n}`;
const bracketed = (node, least) => ((node.tightness ?? PRIMARY) < least ? `(${node.text})` : node.text);
const listed = (nodes) => nodes.map((node) => node.text).join(", ");

/** The types of the members or elements of a struct or an array. */
const partsOf = (type) => type.members?.map((member) => member.type) ?? Array(type.length).fill(type.item);
const zero = (type) => (type.element ? (type.size > 1 ? Array(type.size).fill(fitted(type.element, 0)) : fitted(type.element, 0)) : partsOf(type).map(zero));

function literal(type, value, isAbstract = false) {
  const digits = type.element === "f32" && Number.isInteger(value) && !(isAbstract && value % 2) ? `${value}.0` : `${value}`;
  return { type, isConstant: true, tightness: value < 0 ? UNARY : PRIMARY, text: digits + (isAbstract || type.element === "bool" ? "" : type.element[0]), run: () => value };
}

/** An expression that works out its operands from left to right, and then combines their values. */
function combined(type, text, operands, combine, tightness) {
  return { type, text, tightness, isConstant: operands.every((node) => node.isConstant), run: () => combine(...operands.map((node) => node.run())) };
}

function componentwise(type, text, operands, apply, tightness) {
  return combined(type, text, operands, (...values) => eachComponent(values, (...scalars) => fitted(type.element, apply(...scalars))), tightness);
}

function binary(type, left, operator, right) {
  const tightness = TIGHTNESS[operator] ?? 0;
  const text = `${bracketed(left, tightness || UNARY)} ${operator} ${bracketed(right, tightness ? tightness + 1 : UNARY)}`;
  const apply = (a, b) => OPERATORS[operator](a, b, left.type.element);
  // Without brackets, `a < b, c > d` would be read as a template.
  return operator === "<" ? componentwise(type, `(${text})`, [left, right], apply) : componentwise(type, text, [left, right], apply, tightness);
}

function conversion(element, node) {
  if (element === node.type.element) return node;
  const type = numbers(element, node.type.size);
  return componentwise(type, `${type.name}(${node.text})`, [node], (value) => converted(node.type.element, element, value));
}

/** A place is an expression that can be assigned to. `locate` works out its indices, and gives its holder and key. */
function place(type, text, locate, rest) {
  const run = () => {
    const [holder, key] = locate();
    return structuredClone(holder[key]);
  };
  return { ...rest, type, text, locate, run };
}

function whole(variable) {
  const { type, name, isPointer } = variable;
  return place(type, isPointer ? `(*${name})` : name, () => (isPointer ? variable.value : [variable, "value"]), { variable, isConstant: variable.isConstant });
}

function part(outer, type, suffix, index) {
  const locate = () => {
    const [holder, key] = outer.locate();
    const at = index();
    return [holder[key], at];
  };
  return place(type, outer.text + suffix, locate, { variable: outer.variable, isComponent: Boolean(outer.type.element) });
}

/** Stores in place, so that pointers to members and elements stay good. */
function store([holder, key], value) {
  if (Array.isArray(value)) value.forEach((item, index) => store([holder[key], index], item));
  else holder[key] = value;
}

/** The target is found once, and read before the value is worked out. */
function compound(target, operator, value) {
  const run = () => {
    const found = target.locate();
    store(found, binary(target.type, place(target.type, "", () => found), operator, value).run());
  };
  return { text: `${target.text} ${operator}= ${value.text};`, run };
}

function leavesOf(outer) {
  if (outer.type.element) return [outer];
  const suffix = (index) => (outer.type.members ? `.${outer.type.members[index].name}` : `[${index}]`);
  return partsOf(outer.type).flatMap((type, index) => leavesOf(part(outer, type, suffix(index), () => index)));
}

function sequence(statements) {
  const run = () => {
    for (const statement of statements) {
      const jump = statement.run();
      if (jump) return jump;
    }
  };
  return { text: statements.map((statement) => statement.text).join("\n"), run };
}

const BREAK = { text: "break;", run: () => BREAK };
const CONTINUE = { text: "continue;", run: () => CONTINUE };
const when = (test, body) => ({ text: `if ${test.text} ${braced(body.text)}`, run: () => (test.run() ? body.run() : undefined) });

class Generator {
  /** Top-level declarations. */
  items = [];
  globals = [];
  /** The variables of each open block of the function that is being written. */
  scopes = [];
  changers = new Map();
  nameCount = 0;
  digest = 0;
  /** The jumps that are allowed here. */
  jumps = [];

  constructor(random, id) {
    this.random = random;
    this.id = id;
    this.hasEffects = random.oneIn(2);
    this.hasOwnedNames = random.oneIn(3);
    // A technique holds many programs, so each has only one such name to give to a top-level declaration.
    this.spareName = OWNED[id % OWNED.length];
  }

  several(count, make) {
    return Array.from({ length: count }, (_, index) => make(index));
  }

  /** Tries makers at random until one gives something. */
  anyOf(...makers) {
    for (;;) {
      const made = this.random.pick(makers)();
      if (made) return made;
    }
  }

  globalName(stem) {
    if (!this.hasOwnedNames || this.isSpareTaken || this.random.oneIn(2)) return `${stem}${this.id}_${this.nameCount++}`;
    this.isSpareTaken = true;
    return this.spareName;
  }

  localName() {
    const outer = this.visible().filter((variable) => !variable.isPinned).map((variable) => variable.name);
    const owned = this.hasOwnedNames ? OWNED.filter((name) => name !== this.spareName) : [];
    const name = this.random.pick(this.random.pick([outer, owned, owned]));
    const isTaken = this.scopes.at(-1).some((variable) => variable.name === name) || this.visible().some((variable) => variable.isPinned && variable.name === name);
    return name && !isTaken ? name : `v${this.nameCount++}`;
  }

  visible() {
    return [...new Map([...this.globals, ...this.scopes.flat()].map((variable) => [variable.name, variable])).values()];
  }

  declare(variable) {
    this.scopes.at(-1).push(variable);
    return variable;
  }

  within(jumps, make) {
    const outer = this.jumps;
    this.jumps = jumps;
    this.scopes.push([]);
    const made = make();
    this.scopes.pop();
    this.jumps = outer;
    return made;
  }

  /** Makes something with no side effects, but for now and then: an export may decline them there. */
  calmly(make) {
    const before = this.hasEffects;
    this.hasEffects &&= this.random.oneIn(12);
    const made = make();
    this.hasEffects = before;
    return made;
  }

  numberType() {
    if (this.favourite && this.random.oneIn(2)) return this.favourite;
    return numbers(this.random.pick(["i32", "i32", "u32", "u32", "f32", "bool"]), this.random.pick([1, 1, 1, 1, 2, 3, 4]));
  }

  arrayType(item) {
    const length = 2 + this.random.below(2);
    return { item, length, name: `array<${item.name}, ${length}>` };
  }

  structType() {
    const first = this.random.below(OWNED.length);
    const member = (index) => ({
      name: this.hasOwnedNames ? OWNED[(first + index) % OWNED.length] : `m${index}`,
      type: this.random.oneIn(4) ? this.arrayType(this.random.pick([I32, U32])) : this.numberType(),
    });
    const type = { name: this.globalName("Record"), members: this.several(2, member) };
    this.items.push(`struct ${type.name} { ${type.members.map(({ name, type }) => `${name}: ${type.name}`).join(", ")} }`);
    return type;
  }

  anyType() {
    if (!this.random.oneIn(3)) return this.numberType();
    return this.anyOf(() => this.structType(), () => this.arrayType(this.random.oneIn(4) ? this.structType() : this.numberType()));
  }

  // Expressions

  /** One step into a struct, an array or a vector. */
  partOf(outer, depth) {
    const { members, item, length, element, size } = outer.type;
    const count = members?.length ?? length ?? size;
    const at = this.random.below(count);
    if (members) return part(outer, members[at].type, `.${members[at].name}`, () => at);
    const type = item ?? numbers(element);
    if (depth <= 0 || this.random.oneIn(2)) return part(outer, type, item ? `[${at}]` : `.${"xyzw"[at]}`, () => at);
    const index = binary(U32, this.varying(U32, depth - 1), "%", literal(U32, count, true));
    return part(outer, type, `[${index.text}]`, index.run);
  }

  /** A variable or a part of one that passes a test, if one turns up. */
  findPlace(passes, depth) {
    for (let tries = 0; tries < 8; tries += 1) {
      const changeable = this.visible().filter((variable) => variable.space);
      let found = whole(this.random.pick(this.favourite && changeable.length > 0 && this.random.oneIn(2) ? changeable : this.visible()));
      while (found.type.size !== 1 && !(passes(found) && this.random.oneIn(2))) found = this.partOf(found, depth);
      if (passes(found)) return found;
    }
  }

  /** What is not a constant expression, in which overflow or a division by 0 would be an error. */
  varying(type, depth) {
    for (let tries = 0; tries < 8; tries += 1) {
      const node = this.expression(type, depth);
      if (!node.isConstant) return node;
    }
    const scalar = conversion(type.element, whole(this.visible().find((variable) => variable.name === "b")));
    return type.size === 1 ? scalar : combined(type, `${type.name}(${scalar.text})`, [scalar], (value) => Array(type.size).fill(value));
  }

  /** An operand beside a typed one, which may itself be untyped. */
  operand(type, depth) {
    return type.size === 1 && this.random.oneIn(4) ? literal(type, this.random.pick(LITERALS[type.element]), true) : this.expression(type, depth);
  }

  expression(type, depth) {
    const variable = () => this.findPlace((found) => found.type.name === type.name, depth);
    if (!type.element) return this.anyOf(variable, () => this.constructed(type, depth));
    if (depth <= 0) return this.anyOf(variable, variable, variable, () => this.leaf(type));
    const makers = [this.operation, this.operation, this.operation, this.operation, this.unary, this.builtIn, this.selection, this.cast, this.constructed, this.swizzle];
    if (type.element === "bool") makers.push(this.comparison, this.comparison, this.comparison, this.comparison, this.shortCircuit, this.shortCircuit);
    if (this.hasEffects) makers.push(...Array(6).fill(this.change), this.tick, this.tick, this.tick);
    return this.anyOf(variable, () => this.reduction(type, depth - 1), () => this.callHelper(type, depth - 1), ...makers.map((make) => () => make.call(this, type, depth - 1)));
  }

  leaf(type) {
    if (type.size > 1) return this.constructed(type, 0);
    if (type.element === "bool" && this.random.oneIn(2)) return this.comparison(type, 0);
    return literal(type, this.random.pick(LITERALS[type.element]));
  }

  constructed(type, depth) {
    if (this.random.oneIn(10)) return combined(type, `${type.name}()`, [], () => zero(type));
    if (type.size === 1) return undefined;
    const make = (types, combine) => {
      const parts = types.map((part) => this.operand(part, depth - 1));
      return combined(type, `${type.name}(${listed(parts)})`, parts, combine);
    };
    if (!type.element) return make(partsOf(type), (...values) => values);
    const scalar = numbers(type.element);
    if (this.random.oneIn(4)) return make([scalar], (value) => Array(type.size).fill(value));
    return make(this.random.oneIn(3) ? [numbers(type.element, type.size - 1), scalar] : Array(type.size).fill(scalar), (...values) => values.flat());
  }

  rightOperand(type, operator, depth) {
    const isShift = operator === "<<" || operator === ">>";
    const size = operator in TIGHTNESS && this.random.oneIn(3) ? 1 : type.size;
    const own = numbers(isShift ? "u32" : type.element, size);
    if (!isShift && operator !== "/" && operator !== "%") return this.operand(own, depth);
    if (type.element === "f32") return literal(F32, this.random.pick([2, -2, 4, 0.5]), this.random.oneIn(2));
    if (size > 1 || !this.random.oneIn(3)) return this.varying(own, depth);
    return literal(own, this.random.pick(own.element === "i32" ? [-1, -3, 2, 7] : [1, 3, 16, 31]), this.random.oneIn(2));
  }

  operation(type, depth) {
    const operator = this.random.pick(OPERATORS_OF[type.element]);
    const make = () => {
      const right = this.rightOperand(type, operator, depth);
      // An untyped number that is shifted at run time is an i32.
      const mayBeUntyped = !right.isConstant && (operator === "<<" || operator === ">>" ? type.name === "i32" : right.type.name === type.name);
      return binary(type, mayBeUntyped ? this.operand(type, depth) : this.varying(type, depth), operator, right);
    };
    return operator === "%" || type.element === "bool" ? this.calmly(make) : make();
  }

  unary(type, depth) {
    const sign = this.random.pick({ i32: ["-", "~"], u32: ["~"], f32: ["-"], bool: ["!"] }[type.element]);
    const operand = this.varying(type, depth);
    return componentwise(type, sign + bracketed(operand, PRIMARY), [operand], { "-": (a) => -a, "~": (a) => ~a, "!": (a) => !a }[sign], UNARY);
  }

  comparison(type, depth) {
    const compared = numbers(this.random.pick(["i32", "u32", "f32"]), type.size);
    return binary(type, this.varying(compared, depth), this.random.pick(["==", "!=", "<", "<=", ">", ">="]), this.operand(compared, depth));
  }

  shortCircuit(type, depth) {
    if (type.size > 1) return undefined;
    const left = this.calmly(() => this.varying(BOOL, depth));
    const right = this.hasEffects && this.random.oneIn(2) ? this.tick(BOOL, 0) : this.expression(BOOL, depth + 1);
    const isAnd = this.random.oneIn(2);
    const text = `${bracketed(left, UNARY)} ${isAnd ? "&&" : "||"} ${bracketed(right, UNARY)}`;
    return { type, text, tightness: 0, run: () => (isAnd ? left.run() && right.run() : left.run() || right.run()) };
  }

  builtIn(type, depth) {
    const [name, elements, count, apply] = this.random.pick(BUILT_INS);
    if (!elements.includes(type.element)) return undefined;
    // Constant bounds may not be the wrong way round.
    const operands = this.several(count, (index) => (index === 0 || (name === "clamp" && index === 1) ? this.varying(type, depth) : this.operand(type, depth)));
    return componentwise(type, `${name}(${listed(operands)})`, operands, apply);
  }

  selection(type, depth) {
    const test = numbers("bool", this.random.pick([1, type.size]));
    const operands = this.calmly(() => [this.expression(type, depth), this.operand(type, depth), this.varying(test, depth)]);
    return componentwise(type, `select(${listed(operands)})`, operands, (no, yes, isChosen) => (isChosen ? yes : no));
  }

  reduction(type, depth) {
    if (type.size > 1) return undefined;
    const vector = numbers(type.element, 2 + this.random.below(3));
    if (type.element === "bool") {
      const [name, method] = this.random.pick([["all", "every"], ["any", "some"]]);
      const operand = this.varying(vector, depth);
      return combined(type, `${name}(${operand.text})`, [operand], (value) => value[method](Boolean));
    }
    const operands = this.calmly(() => [this.varying(vector, depth), this.expression(vector, depth)]);
    const add = (sum, term) => fitted(type.element, sum + fitted(type.element, term));
    return combined(type, `dot(${listed(operands)})`, operands, (a, b) => a.map((item, index) => OPERATORS["*"](item, b[index], type.element)).reduce(add, 0));
  }

  cast(type, depth) {
    const from = numbers(this.random.pick(ELEMENTS.filter((element) => element !== type.element)), type.size);
    const operand = this.varying(from, depth);
    const isWhole = (type) => type.element === "i32" || type.element === "u32";
    if (isWhole(type) && isWhole(from) && this.random.oneIn(2)) return componentwise(type, `bitcast<${type.name}>(${operand.text})`, [operand], (value) => value);
    if (isWhole(type) && from.element === "f32" && this.random.oneIn(2)) {
      const scale = this.random.pick([2 ** 29, 2 ** 30, 2 ** 40]);
      return componentwise(type, `${type.name}(${bracketed(operand, UNARY)} * ${scale}.0)`, [operand], (value) => converted("f32", type.element, value * scale));
    }
    return conversion(type.element, isWhole(from) && type.element === "f32" ? binary(from, operand, "/", literal(from, 2 ** 26, true)) : operand);
  }

  swizzle(type, depth) {
    const operand = this.varying(numbers(type.element, 2 + this.random.below(3)), depth);
    const picked = this.several(type.size, () => this.random.below(operand.type.size));
    const letters = this.random.pick(["xyzw", "rgba"]);
    const text = `${bracketed(operand, PRIMARY)}.${picked.map((index) => letters[index]).join("")}`;
    return combined(type, text, [operand], (value) => (type.size > 1 ? picked.map((index) => value[index]) : value[picked[0]]));
  }

  /** A call that changes a variable, or a member or an element of one, through a pointer. */
  change(type, depth, chosen) {
    const target = chosen ?? this.findPlace((found) => found.variable.space && !found.isComponent && found.type.name === type.name, depth);
    if (!target) return undefined;
    const pointer = `ptr<${target.variable.space}, ${type.name}>`;
    const operator = type.element === "bool" ? "!=" : "-";
    if (!this.changers.has(pointer)) {
      this.changers.set(pointer, this.globalName("change"));
      this.items.push(`fn ${this.changers.get(pointer)}(p: ${pointer}, by: ${type.name}) -> ${type.name} { let old = *p; *p = by ${operator} old; return old; }`);
    }
    const by = this.operand(type, depth);
    const run = () => {
      const [holder, key] = target.locate();
      const amount = by.run();
      const old = structuredClone(holder[key]);
      store([holder, key], eachComponent([amount, old], (a, b) => fitted(type.element, OPERATORS[operator](a, b))));
      return old;
    };
    return { type, text: `${this.changers.get(pointer)}(&${target.text}, ${by.text})`, run };
  }

  /** A call that changes a private variable. */
  tick(type, depth) {
    if (type.size > 1 || type.element === "f32") return undefined;
    const by = this.operand(I32, depth);
    const run = () => {
      const amount = by.run();
      return (this.counter.value = (Math.imul(this.counter.value, 5) + amount) | 0);
    };
    return conversion(type.element, { type: I32, text: `${this.ticker}(${by.text})`, run });
  }

  callHelper(type, depth) {
    const helper = this.helper;
    if (helper?.type.name !== type.name || !this.hasEffects) return undefined;
    const operands = helper.parameters.map((parameter) => this.operand(parameter.type, depth));
    return { ...combined(type, `${helper.name}(${listed(operands)})`, operands, helper.call), isConstant: false };
  }

  // Statements

  /** Adds a value to the digest that is the program's result. */
  note(node) {
    const { element, size } = node.type;
    const words = conversion("u32", element === "f32" ? conversion("i32", combined(node.type, `${bracketed(node, UNARY)} * 256.0`, [node], (value) => eachComponent([value], (item) => item * 256))) : node);
    const run = () => {
      for (const word of [words.run()].flat()) this.digest = (Math.imul(this.digest ^ (this.digest >>> 15), 31) + word) >>> 0;
    };
    return { text: `note${size}(${words.text});`, run };
  }

  notesOf(variables) {
    return variables.filter((variable) => !variable.isPinned).flatMap((variable) => leavesOf(whole(variable))).map((leaf) => this.note(leaf));
  }

  declaration(depth, keyword = this.random.pick(["var", "var", "var", "let"])) {
    const type = this.anyType();
    const value = keyword === "var" && this.random.oneIn(5) ? undefined : this.expression(type, depth);
    const variable = this.declare({ name: this.localName(), type, space: keyword === "var" ? "function" : undefined, isConstant: keyword === "let" && value.isConstant });
    const text = `${keyword} ${variable.name}${!value || this.random.oneIn(3) ? `: ${type.name}` : ""}${value ? ` = ${value.text}` : ""};`;
    return { text, run: () => void (variable.value = value ? value.run() : zero(type)) };
  }

  pointer(depth) {
    const target = this.calmly(() => this.findPlace((found) => found.variable.space && !found.isComponent, this.random.oneIn(6) ? depth : 0));
    if (!target) return undefined;
    const variable = this.declare({ name: this.localName(), type: target.type, space: target.variable.space, isPointer: true });
    return { text: `let ${variable.name} = &${target.text};`, run: () => void (variable.value = target.locate()) };
  }

  /** Declares a constant, at the top level or here, and gives it its type by using it. */
  constant() {
    const [value, element, result] = this.random.pick(CONSTANTS);
    const isLocal = this.random.oneIn(2);
    const name = isLocal ? `c${this.nameCount++}` : `LIMIT${this.id}_${this.nameCount++}`;
    const declaration = `const ${name}${this.random.oneIn(3) ? `: ${element}` : ""} = ${value};`;
    if (!isLocal) this.items.push(declaration);
    const variable = this.declare({ name: this.localName(), type: numbers(element), isConstant: true });
    return { text: `${isLocal ? `${declaration}\n` : ""}let ${variable.name}: ${element} = ${name};`, run: () => void (variable.value = result) };
  }

  assignment(depth) {
    const target = this.findPlace((found) => found.variable.space, depth);
    if (!target) return undefined;
    const { type } = target;
    if (!type.element || this.random.oneIn(3)) {
      const value = this.operand(type, depth);
      return { text: `${target.text} = ${value.text};`, run: () => store(target.locate(), value.run()) };
    }
    const isStep = ["i32", "u32"].includes(type.name) && this.random.oneIn(6);
    const operator = this.random.pick(isStep ? ["+", "-"] : OPERATORS_OF[type.element]);
    const value = isStep ? literal(type, 1) : this.rightOperand(type, operator, depth);
    const statement = compound(target, operator, value);
    return isStep ? { ...statement, text: `${target.text}${operator}${operator};` } : statement;
  }

  discarded(depth) {
    const value = this.expression(this.numberType(), depth);
    return this.hasEffects && { text: `_ = ${value.text};`, run: () => void value.run() };
  }

  /** Reads a variable on both sides of a call that changes it, which chance alone would seldom do. */
  race(depth) {
    const target = this.hasEffects && this.findPlace((found) => found.variable.space && !found.isComponent && found.type.element && found.type.element !== "bool", 0);
    if (!target) return undefined;
    const { type } = target;
    const change = this.change(type, depth - 1, target);
    const [first, second] = this.random.pick([[target, change], [change, target], [change, this.change(type, 0, target)]]);
    if (this.random.oneIn(3)) return compound(target, this.random.pick(["+", "-", "*"]), change);
    if (this.random.oneIn(3)) return this.note(componentwise(type, `max(${listed([first, second])})`, [first, second], Math.max));
    return this.note(binary(type, binary(type, first, "-", second), "+", target));
  }

  branch(depth) {
    const test = this.varying(BOOL, 2);
    const body = this.block(depth);
    if (this.random.oneIn(2)) return when(test, body);
    const isChained = this.random.oneIn(3);
    const other = isChained ? this.calmly(() => this.branch(depth)) : this.block(depth);
    return { text: `${when(test, body).text} else ${isChained ? other.text : braced(other.text)}`, run: () => (test.run() ? body : other).run() };
  }

  switchStatement(depth) {
    const type = this.random.pick([I32, U32]);
    const subject = binary(type, this.varying(type, 1), "&", literal(type, 3, true));
    const labels = this.random.pick([[[0], [1, 3], ["default"]], [["default"], [2]], [[1, "default"], [3]], [["default"]]]);
    const cases = labels.map((values) => ({ values, body: this.block(depth, [...this.jumps, BREAK]) }));
    const heading = (values) => (values.join() === "default" ? "default" : `case ${values.join(", ")}`) + this.random.pick([":", ""]);
    const run = () => {
      const value = subject.run();
      const jump = (cases.find(({ values }) => values.includes(value)) ?? cases.find(({ values }) => values.includes("default"))).body.run();
      return jump === BREAK ? undefined : jump;
    };
    return { text: `switch ${subject.text} ${braced(...cases.map(({ values, body }) => `${heading(values)} ${braced(body.text)}`))}`, run };
  }

  /** A loop of up to three turns. The form "return" is left in no other way. */
  loop(depth, form = this.random.pick(["for", "while", "loop", "continuing"])) {
    const counter = { name: `i${this.nameCount++}`, type: I32, isPinned: form !== "for" };
    const limit = this.random.oneIn(2) ? literal(I32, 3, true) : binary(I32, this.calmly(() => this.varying(I32, 1)), "&", literal(I32, 3, true));
    const hidden = this.visible().filter((variable) => !variable.isPinned);
    return this.within(this.jumps, () => {
      const goesOn = binary(BOOL, whole(this.declare(counter)), "<", limit);
      const isDone = binary(BOOL, whole(counter), ">=", limit);
      const count = { text: `${counter.name}++;`, run: () => void (counter.value += 1) };
      const leave = form === "return" ? this.returning() : BREAK;
      const jumps = [CONTINUE, ...(form === "return" ? [] : [BREAK]), ...this.jumps.filter((jump) => jump === "return")];
      const tail = form === "continuing" ? sequence([this.block(0, []), count]) : undefined;
      // The `continuing` block sees what the body declares, so the body must hide nothing from it.
      if (tail) hidden.forEach((variable) => (variable.isPinned = true));
      const body = this.block(depth, jumps);
      hidden.forEach((variable) => (variable.isPinned = false));

      const start = `var ${counter.name} = 0;`;
      const stop = when(isDone, leave);
      const [text, turn, after] = {
        for: () => [`for (${start} ${goesOn.text}; ${counter.name}++) ${braced(body.text)}`, [stop, body], count],
        while: () => [`${start}\nwhile ${goesOn.text} ${braced(count.text, body.text)}`, [stop, count, body]],
        loop: () => [`${start}\nloop ${braced(stop.text, count.text, body.text)}`, [stop, count, body]],
        continuing: () => [`${start}\nloop ${braced(body.text, `continuing ${braced(`${braced(tail.text)}`, `break if ${isDone.text};`)}`)}`, [body], sequence([tail, stop])],
      }[form === "return" ? "loop" : form]();
      const run = () => {
        for (counter.value = 0; ; ) {
          const jump = sequence(turn).run();
          if (jump && jump !== CONTINUE) return jump === BREAK ? undefined : jump;
          if (after?.run()) return undefined;
        }
      };
      return { text, run };
    });
  }

  returning() {
    const value = this.operand(this.resultType, 1);
    return { text: `return ${value.text};`, run: () => ({ value: value.run() }) };
  }

  jump() {
    const jump = this.random.pick(this.jumps);
    return jump && when(this.varying(BOOL, 1), jump === "return" ? this.returning() : jump);
  }

  statement(depth) {
    const size = 1 + this.random.below(3);
    const note = () => this.note(this.varying(this.numberType(), size));
    const condition = () => this.hasEffects && this.note(this.shortCircuit(BOOL, 1));
    const makers = [this.declaration, this.declaration, this.assignment, this.assignment, this.assignment, this.race, this.race, this.pointer, this.discarded, this.jump, this.constant];
    const simple = [note, note, condition, ...makers.map((make) => () => make.call(this, size))];
    const nested = [this.branch, this.switchStatement, this.loop, this.loop].map((make) => () => make.call(this, depth - 1));
    return this.anyOf(...simple, ...(depth > 0 ? nested : []));
  }

  /** Some statements, and then notes of the variables that they declared. */
  statements(count, depth) {
    const earlier = this.scopes.at(-1).length;
    const opening = this.hasEffects && this.scopes.length === 1 ? [this.declaration(1, "var")] : [];
    const statements = [...opening, ...this.several(count, () => this.statement(depth))];
    return sequence([...statements, ...this.notesOf(this.scopes.at(-1).slice(earlier))]);
  }

  block(depth, jumps = this.jumps) {
    return this.within(jumps, () => this.statements(1 + this.random.below(2), depth));
  }

  /** Writes a function of the usual parameters. `finish` makes its last statement. */
  write(name, type, count, finish) {
    this.resultType = type;
    // Nothing may hide a pinned name, so something that varies is always in reach.
    const parameters = Object.entries(PARAMETERS).map(([name, element]) => ({ name, type: numbers(element), isPinned: name === "b" }));
    const body = this.within(["return"], () => {
      parameters.forEach((parameter) => this.declare(parameter));
      return sequence([this.statements(count, this.random.below(3)), finish()]);
    });
    this.items.push(`fn ${name}(${parameters.map(({ name, type }) => `${name}: ${type.name}`).join(", ")}) -> ${type.name} ${braced(body.text)}`);
    const call = (...values) => {
      parameters.forEach((parameter, index) => (parameter.value = values[index]));
      return body.run().value;
    };
    return { name, type, parameters, call };
  }

  addGlobal(type) {
    const variable = { name: this.globalName("shared"), type, space: "private" };
    this.globals.push(variable);
    this.items.push(`var<private> ${variable.name}: ${type.name};`);
    return variable;
  }

  program() {
    if (this.hasEffects) {
      // Order matters only where reads and changes meet in one variable, so these programs keep mostly to one type.
      this.favourite = this.random.oneIn(2) ? I32 : this.numberType();
      this.counter = this.addGlobal(I32);
      this.ticker = this.globalName("tick");
      const name = this.counter.name;
      this.items.push(`fn ${this.ticker}(by: i32) -> i32 { ${name} = ${name} * 5 + by; return ${name}; }`);
      if (this.random.oneIn(3)) this.addGlobal(this.anyType());
      if (this.random.oneIn(3)) this.helper = this.write(this.globalName("helper"), this.random.pick([I32, U32]), 1, () => this.finish());
    }
    const entry = this.write(`program${this.id}`, U32, 1 + this.random.below(5), () => {
      const used = this.helper ? [this.note(this.callHelper(this.helper.type, 0))] : [];
      return sequence([...used, ...this.notesOf(this.globals.filter((variable) => this.visible().includes(variable))), this.finish()]);
    });
    const expected = INPUTS.map((input) => {
      this.digest = 0;
      for (const variable of this.globals) variable.value = zero(variable.type);
      return (entry.call(...Object.values(input)) ^ this.digest) >>> 0;
    });
    return { name: entry.name, text: this.items.join("\n"), expected };
  }

  finish() {
    return this.random.oneIn(6) ? this.loop(0, "return") : this.returning();
  }
}

/** A program has a `name`, its `text`, and the result that is `expected` for each of the inputs. */
export function generate(seed, id) {
  const random = new Random(`${seed}/${id}`);
  for (;;) {
    try {
      return new Generator(random, id).program();
    } catch (error) {
      if (!(error instanceof Inexact)) throw error;
    }
  }
}

/** A result is drawn as three cells, one above another, with four bits in each channel. */
export const ROWS = 3 * INPUTS.length;

/** A technique that draws the results of each program in a column of its own. */
export function techniqueOf(programs) {
  const inputs = Object.entries(PARAMETERS).map(([name, element]) => `let ${name} = array<${element}, ${INPUTS.length}>(${INPUTS.map((input) => (input[name] === -(2 ** 31) ? "-2147483647 - 1" : input[name])).join(", ")})[row / 3u];`);
  return `${programs.map((program) => program.text).join("\n\n")}

var<private> digest: u32;
fn note1(word: u32) { digest = (digest ^ (digest >> 15u)) * 31u + word; }
// In GLSL, a loop that takes a derivative is written in another way.
fn note2(words: vec2u) { let slope = fwidth(f32(words.x)); note1(words.x); note1(words.y); }
fn note3(words: vec3u) { note2(words.xy); note1(words.z); }
fn note4(words: vec4u) { note3(words.xyz); note1(words.w); }

fn screen(pixel: Pixel) -> vec3f {
    let row = u32(pixel.uv.y * ${ROWS}.0);
${indented(inputs.join("\n"))}
    var word = 0u;
    switch u32(pixel.uv.x * ${programs.length}.0) {
${programs.map(({ name }, column) => `        case ${column}u: { word = ${name}(a, b, u, x); }`).join("\n")}
        default: {}
    }
    let digits = (vec3u((word ^ digest) >> (12u * (row % 3u))) >> vec3u(0u, 4u, 8u)) & vec3u(15u);
    return pow((vec3f(digits) / 15.0 + 0.055) / 1.055, vec3f(2.4));
}
`;
}

/** The results that a picture of such a technique shows, for each column. `colorAt` takes a point from 0 to 1. */
export function resultsIn(columns, colorAt) {
  const result = (column, input) => {
    const channels = [0, 1, 2].flatMap((cell) => colorAt((column + 0.5) / columns, (3 * input + cell + 0.5) / ROWS));
    return channels.reduceRight((word, channel) => 16 * word + Math.round(channel / 17), 0);
  };
  return Array.from({ length: columns }, (_, column) => INPUTS.map((_, input) => result(column, input)));
}
