// WGSL's built-in functions and types, for completion and hover. This file is read as tokens and never compiled.
// `T` stands for a number or a vector of numbers.

/// The value without its sign.
fn abs(x: T) -> T {}
/// The angle in radians, from 0 to pi, whose cosine is `x`.
/// Undefined outside -1 to 1, and a `dot` of unit vectors can stray just outside, so `clamp` it first.
fn acos(x: T) -> T {}
/// The inverse of `cosh`. Undefined below 1.
fn acosh(x: T) -> T {}
/// The angle in radians, from -pi/2 to pi/2, whose sine is `x`. Undefined outside -1 to 1.
fn asin(x: T) -> T {}
/// The inverse of `sinh`. It grows like a logarithm, but passes through 0 and takes negatives.
fn asinh(x: T) -> T {}
/// The angle in radians, from -pi/2 to pi/2, whose tangent is `x`. For the angle of a direction, use `atan2`.
fn atan(x: T) -> T {}
/// The angle of the point (x, y) round the origin, in radians from -pi to pi.
/// `y` comes first. Undefined at the origin itself.
fn atan2(y: T, x: T) -> T {}
/// The inverse of `tanh`. Undefined unless `x` is strictly between -1 and 1.
fn atanh(x: T) -> T {}
/// Rounds up to a whole number: 1.2 gives 2, and -1.2 gives -1.
fn ceil(x: T) -> T {}
/// Keeps `x` between `low` and `high`. All three need the same type, so a vector needs vector limits.
fn clamp(x: T, low: T, high: T) -> T {}
/// The cosine of an angle in radians: a wave between -1 and 1 that starts at 1 and repeats every 2 pi.
fn cos(angle: T) -> T {}
/// The hyperbolic cosine, `(exp(x) + exp(-x)) / 2`: the curve of a hanging chain.
fn cosh(x: T) -> T {}
/// A vector at right angles to both `a` and `b`. Swapping them flips it.
/// Its length is the area of the parallelogram they span, so `normalize` it to get a direction.
fn cross(a: vec3f, b: vec3f) -> vec3f {}
/// Turns radians into degrees.
fn degrees(angle: T) -> T {}
/// How much a square matrix scales areas or volumes. Negative if it mirrors, and 0 if it flattens.
fn determinant(m: matCxC) -> f32 {}
/// How far apart two points are: `length(a - b)`.
fn distance(a: T, b: T) -> f32 {}
/// Multiplies two vectors component by component and adds up the products.
/// For unit vectors it is the cosine of their angle: 1 when aligned, 0 at right angles, -1 when opposed.
fn dot(a: T, b: T) -> f32 {}
/// e (about 2.718) to the power `x`. `exp(-x)` fades from 1 towards 0, as light does in fog.
fn exp(x: T) -> T {}
/// 2 to the power `x`. Each step of 1 doubles it, like a stop of exposure.
fn exp2(x: T) -> T {}
/// Gives `normal` if `dot(incident, reference)` is negative, and otherwise `-normal`.
/// It turns a normal to face against an incoming ray.
fn faceForward(normal: T, incident: T, reference: T) -> T {}
/// Rounds down to a whole number: 1.8 gives 1, and -1.2 gives -2.
fn floor(x: T) -> T {}
/// `a * b + c`, which some hardware does in one step.
fn fma(a: T, b: T, c: T) -> T {}
/// `x - floor(x)`: a ramp from 0 to 1 that repeats. It keeps rising through negatives, so -0.25 gives 0.75.
fn fract(x: T) -> T {}
/// Splits `x` into `.fract`, of size 0.5 up to 1, and a whole `.exp`, so that `x` is `fract` times 2 to the `exp`.
fn frexp(x: T) -> FractAndExp {}
/// `1 / sqrt(x)`. Undefined for 0 and below.
fn inverseSqrt(x: T) -> T {}
/// `x` times 2 to the power of a whole `exponent`. It undoes `frexp`.
fn ldexp(x: T, exponent: i32) -> T {}
/// How long a vector is: its distance from the origin.
fn length(v: T) -> f32 {}
/// The natural logarithm, which undoes `exp`. Undefined for 0 and below.
fn log(x: T) -> T {}
/// The logarithm in base 2: how many doublings lead from 1 to `x`. Undefined for 0 and below.
fn log2(x: T) -> T {}
/// The larger of two values, component by component. Both need the same type.
fn max(a: T, b: T) -> T {}
/// The smaller of two values, component by component. Both need the same type.
fn min(a: T, b: T) -> T {}
/// Blends from `a`, when `share` is 0, to `b`, when it is 1. One `f32` share can blend whole vectors.
/// The share is not clamped, so outside 0 to 1 the result overshoots.
fn mix(a: T, b: T, share: T) -> T {}
/// Splits `x` into `.whole` and `.fract`, both with the sign of `x`. For a remainder, use `%`.
fn modf(x: T) -> FractAndWhole {}
/// The vector of length 1 that points the same way. Undefined for a vector of length 0.
fn normalize(v: T) -> T {}
/// `base` to the power `exponent`. Both need the same type: `pow(color, vec3f(2.2))`.
/// Undefined for a negative base, even when squaring, so use `max` or `abs` first, or write `x * x`.
fn pow(base: T, exponent: T) -> T {}
/// Rounds to what a 16-bit float can hold, about three digits. Undefined beyond 65504 either side of 0.
fn quantizeToF16(x: T) -> T {}
/// Turns degrees into the radians that `sin`, `cos` and `tan` expect.
fn radians(angle: T) -> T {}
/// The direction of a ray after it bounces off a mirror.
/// `incident` points towards the surface, not away from it, and `normal` must have length 1.
fn reflect(incident: T, normal: T) -> T {}
/// The direction of a ray after it bends into a material, or a zero vector if it is totally reflected.
/// Both vectors must have length 1. `ratio` is the old refractive index over the new: 0.75 from air into water.
fn refract(incident: T, normal: T, ratio: f32) -> T {}
/// Rounds to the nearest whole number. Halves go to the even one, so 1.5 and 2.5 both give 2.
fn round(x: T) -> T {}
/// Keeps `x` between 0 and 1. It has nothing to do with a colour's saturation.
fn saturate(x: T) -> T {}
/// -1 for a negative value, 1 for a positive one, and 0 for 0.
fn sign(x: T) -> T {}
/// The sine of an angle in radians: a wave between -1 and 1 that starts at 0 and repeats every 2 pi.
fn sin(angle: T) -> T {}
/// The hyperbolic sine, `(exp(x) - exp(-x)) / 2`.
fn sinh(x: T) -> T {}
/// A soft threshold: 0 while `x` is below `low`, 1 once it is above `high`, and an S-shaped curve between.
/// The value comes last, and the two edges must differ.
fn smoothstep(low: T, high: T, x: T) -> T {}
/// The square root. Undefined for a negative value.
fn sqrt(x: T) -> T {}
/// A hard threshold: 0 while `x` is below `edge`, and 1 from there on. The edge comes first.
fn step(edge: T, x: T) -> T {}
/// The tangent of an angle in radians: the slope of a line at that angle. It blows up near a right angle.
fn tan(angle: T) -> T {}
/// The hyperbolic tangent: an S-shaped curve that squeezes any value softly between -1 and 1.
fn tanh(x: T) -> T {}
/// Swaps a matrix's rows and columns. For a pure rotation, that is the opposite rotation.
fn transpose(m: matCxR) -> matRxC {}
/// Drops the fraction, rounding towards 0: 1.8 gives 1, and -1.8 gives -1.
fn trunc(x: T) -> T {}

/// True if every component is true. Comparing vectors gives a vector of `bool`, so write `all(a == b)`.
fn all(conditions: vecN<bool>) -> bool {}
/// True if at least one component is true, as in `any(uv > vec2f(1.0))`.
fn any(conditions: vecN<bool>) -> bool {}
/// Picks one of two values, in place of the `? :` that WGSL lacks.
/// The value for false comes first and the condition last. Both values are always worked out.
fn select(if_false: T, if_true: T, condition: bool) -> T {}

/// How much a value changes from this pixel to the next one on the right.
/// Only for fragments, and not inside a branch that differs between pixels.
fn dpdx(value: T) -> T {}
/// Like `dpdx`, but a block of 2 by 2 pixels may share one answer.
fn dpdxCoarse(value: T) -> T {}
/// Like `dpdx`, but measured on this pixel's own row.
fn dpdxFine(value: T) -> T {}
/// How much a value changes from this pixel to the next one down.
/// Only for fragments, and not inside a branch that differs between pixels.
fn dpdy(value: T) -> T {}
/// Like `dpdy`, but a block of 2 by 2 pixels may share one answer.
fn dpdyCoarse(value: T) -> T {}
/// Like `dpdy`, but measured in this pixel's own column.
fn dpdyFine(value: T) -> T {}
/// How much a value changes across one pixel, `abs(dpdx(value)) + abs(dpdy(value))`: the width for a smooth edge.
/// Only for fragments, and not inside a branch that differs between pixels.
fn fwidth(value: T) -> T {}
/// Like `fwidth`, but from `dpdxCoarse` and `dpdyCoarse`.
fn fwidthCoarse(value: T) -> T {}
/// Like `fwidth`, but from `dpdxFine` and `dpdyFine`.
fn fwidthFine(value: T) -> T {}

/// Reads the same bits as another type, named in angle brackets: `bitcast<u32>(x)`.
/// It does not keep the value. To convert a number, write `u32(x)` or `f32(x)`.
fn bitcast(value: T) -> U {}
/// How many 0 bits stand above an integer's highest 1 bit. 0 gives 32.
fn countLeadingZeros(bits: T) -> T {}
/// How many of an integer's bits are 1.
fn countOneBits(bits: T) -> T {}
/// How many 0 bits stand below an integer's lowest 1 bit. 0 gives 32.
fn countTrailingZeros(bits: T) -> T {}
/// The dot product of two vectors of four signed bytes, each packed into a `u32`.
fn dot4I8Packed(a: u32, b: u32) -> i32 {}
/// The dot product of two vectors of four unsigned bytes, each packed into a `u32`.
fn dot4U8Packed(a: u32, b: u32) -> u32 {}
/// Reads `count` bits of an integer, starting `offset` bits above the lowest.
/// For an `i32`, the highest bit read becomes the sign.
fn extractBits(bits: T, offset: u32, count: u32) -> T {}
/// The place of the highest 1 bit, where the lowest place is 0. For a negative `i32`, the highest 0 bit.
/// If there is none, every bit of the result is set, which is -1 as an `i32`.
fn firstLeadingBit(bits: T) -> T {}
/// The place of the lowest 1 bit, where the lowest place is 0.
/// If there is none, every bit of the result is set, which is -1 as an `i32`.
fn firstTrailingBit(bits: T) -> T {}
/// Replaces `count` bits of an integer, starting `offset` bits above the lowest, with the low bits of `new_bits`.
fn insertBits(bits: T, new_bits: T, offset: u32, count: u32) -> T {}
/// Mirrors an integer's 32 bits, so that the lowest becomes the highest.
fn reverseBits(bits: T) -> T {}

/// Packs two values as 16-bit floats, with `x` in the low half. Undefined beyond 65504 either side of 0.
fn pack2x16float(v: vec2f) -> u32 {}
/// Packs two values, clamped from -1 to 1, into 16 bits each, with `x` in the low half.
fn pack2x16snorm(v: vec2f) -> u32 {}
/// Packs two values, clamped from 0 to 1, into 16 bits each, with `x` in the low half.
fn pack2x16unorm(v: vec2f) -> u32 {}
/// Packs four values, clamped from -1 to 1, into a byte each, with `x` in the lowest.
fn pack4x8snorm(v: vec4f) -> u32 {}
/// Packs four values, clamped from 0 to 1, into a byte each, with `x` in the lowest. It suits a colour.
fn pack4x8unorm(v: vec4f) -> u32 {}
/// Packs the low byte of four signed integers, with `x` in the lowest. Values outside -128 to 127 wrap round.
fn pack4xI8(v: vec4i) -> u32 {}
/// Packs four signed integers, clamped from -128 to 127, into a byte each, with `x` in the lowest.
fn pack4xI8Clamp(v: vec4i) -> u32 {}
/// Packs the low byte of four unsigned integers, with `x` in the lowest. Values above 255 wrap round.
fn pack4xU8(v: vec4u) -> u32 {}
/// Packs four unsigned integers, clamped to at most 255, into a byte each, with `x` in the lowest.
fn pack4xU8Clamp(v: vec4u) -> u32 {}
/// Reads two 16-bit floats, with `x` from the low half.
fn unpack2x16float(bits: u32) -> vec2f {}
/// Reads two 16-bit values as numbers from -1 to 1, with `x` from the low half.
fn unpack2x16snorm(bits: u32) -> vec2f {}
/// Reads two 16-bit values as numbers from 0 to 1, with `x` from the low half.
fn unpack2x16unorm(bits: u32) -> vec2f {}
/// Reads four bytes as numbers from -1 to 1, with `x` from the lowest.
fn unpack4x8snorm(bits: u32) -> vec4f {}
/// Reads four bytes as numbers from 0 to 1, with `x` from the lowest.
fn unpack4x8unorm(bits: u32) -> vec4f {}
/// Reads four bytes as integers from -128 to 127, with `x` from the lowest.
fn unpack4xI8(bits: u32) -> vec4i {}
/// Reads four bytes as integers from 0 to 255, with `x` from the lowest.
fn unpack4xU8(bits: u32) -> vec4u {}

/// A texture's width and height in texels. A second argument asks about a smaller mip level.
/// They are integers, so wrap the call in `vec2f` before dividing by it.
fn textureDimensions(t: texture_2d<f32>) -> vec2u {}
/// One channel of each of the four texels round `uv`, unblended. `channel` is a constant from 0 (red) to 3 (alpha).
fn textureGather(channel: i32, t: texture_2d<f32>, s: sampler, uv: vec2f) -> vec4f {}
/// Compares `depth` with each of the four depth texels round `uv`, giving 1 for a pass and 0 for a fail.
fn textureGatherCompare(t: texture_depth_2d, s: sampler_comparison, uv: vec2f, depth: f32) -> vec4f {}
/// Reads exactly one texel, with no blending or wrapping. Level 0 is the full size.
/// `texel` counts whole texels from the top left, not 0 to 1, and must be inside the texture.
fn textureLoad(t: texture_2d<f32>, texel: vec2i, level: i32) -> vec4f {}
/// How many layers an array texture has.
fn textureNumLayers(t: texture_2d_array<f32>) -> u32 {}
/// How many mip levels a texture has: the full size and each halved copy.
fn textureNumLevels(t: texture_2d<f32>) -> u32 {}
/// How many samples each texel of a multisampled texture holds.
fn textureNumSamples(t: texture_multisampled_2d<f32>) -> u32 {}
/// A texture's filtered colour at `uv`, which runs from 0 to 1. It picks the mip level that suits the pixel.
/// Only for fragments, and not inside a branch that differs between pixels. Elsewhere use `textureSampleLevel`.
fn textureSample(t: texture_2d<f32>, s: sampler, uv: vec2f) -> vec4f {}
/// Samples the full-size level, staying half a texel inside the border so that the far side never bleeds in.
fn textureSampleBaseClampToEdge(t: texture_2d<f32>, s: sampler, uv: vec2f) -> vec4f {}
/// Like `textureSample`, with `bias` added to the mip level: positive is blurrier and negative is sharper.
/// Only for fragments, and not inside a branch that differs between pixels.
fn textureSampleBias(t: texture_2d<f32>, s: sampler, uv: vec2f, bias: f32) -> vec4f {}
/// The share, from 0 to 1, of the depth texels round `uv` that pass a comparison with `depth`, as for a shadow.
/// Only for fragments, and not inside a branch that differs between pixels.
fn textureSampleCompare(t: texture_depth_2d, s: sampler_comparison, uv: vec2f, depth: f32) -> f32 {}
/// Like `textureSampleCompare`, but always at the full-size level, so it works for vertices and in any branch.
fn textureSampleCompareLevel(t: texture_depth_2d, s: sampler_comparison, uv: vec2f, depth: f32) -> f32 {}
/// Samples at the mip level that suits the given change in `uv` from one pixel to the next, across and down.
/// Pass the derivatives from before a `fract` to hide the seam that it makes.
fn textureSampleGrad(t: texture_2d<f32>, s: sampler, uv: vec2f, across: vec2f, down: vec2f) -> vec4f {}
/// Samples at a mip level that you choose: 0 is the full size, and each level above is half as fine.
/// It works for vertices and in any branch.
fn textureSampleLevel(t: texture_2d<f32>, s: sampler, uv: vec2f, level: f32) -> vec4f {}

/// Two floats, `.x` and `.y`, such as a texture coordinate. `vec2f(0.5)` fills both.
alias vec2f = vec2<f32>;
/// Two signed integers, such as a texel's column and row.
alias vec2i = vec2<i32>;
/// Two unsigned integers, such as a texture's size.
alias vec2u = vec2<u32>;
/// Three floats, `.xyz` or `.rgb`: a position, a direction or a colour. `vec3f(0.5)` fills all three.
alias vec3f = vec3<f32>;
/// Three signed integers.
alias vec3i = vec3<i32>;
/// Three unsigned integers.
alias vec3u = vec3<u32>;
/// Four floats, `.xyzw` or `.rgba`, such as a colour with alpha: `vec4f(color, 1.0)`.
alias vec4f = vec4<f32>;
/// Four signed integers.
alias vec4i = vec4<i32>;
/// Four unsigned integers.
alias vec4u = vec4<u32>;
/// A matrix of two columns, each a `vec2f`. It can rotate and scale a `vec2f`: `m * v`.
alias mat2x2f = mat2x2<f32>;
/// A matrix of two columns, each a `vec3f`. `m * v` turns a `vec2f` into a `vec3f`.
alias mat2x3f = mat2x3<f32>;
/// A matrix of two columns, each a `vec4f`. `m * v` turns a `vec2f` into a `vec4f`.
alias mat2x4f = mat2x4<f32>;
/// A matrix of three columns, each a `vec2f`. `m * v` turns a `vec3f` into a `vec2f`.
alias mat3x2f = mat3x2<f32>;
/// A matrix of three columns, each a `vec3f`. It can rotate and scale a `vec3f`: `m * v`.
alias mat3x3f = mat3x3<f32>;
/// A matrix of three columns, each a `vec4f`. `m * v` turns a `vec3f` into a `vec4f`.
alias mat3x4f = mat3x4<f32>;
/// A matrix of four columns, each a `vec2f`. `m * v` turns a `vec4f` into a `vec2f`.
alias mat4x2f = mat4x2<f32>;
/// A matrix of four columns, each a `vec3f`. `m * v` turns a `vec4f` into a `vec3f`.
alias mat4x3f = mat4x3<f32>;
/// A matrix of four columns, each a `vec4f`. It can also move and project a point: `m * vec4f(point, 1.0)`.
alias mat4x4f = mat4x4<f32>;

/// A 32-bit float, good for about seven digits. WGSL never turns an integer variable into one: write `f32(i)`.
struct f32 {}
/// A signed 32-bit integer, such as `-3` or `3i`. Dividing drops the fraction, and so does `i32(x)`.
struct i32 {}
/// An unsigned 32-bit integer, such as `3u`. Going below 0 wraps round to about four billion.
struct u32 {}
/// `true` or `false`. A number is not a condition, so compare it: `if x > 0.0`.
struct bool {}
/// A vector of two values of one type, as in `vec2<f32>`, which is `vec2f` for short.
struct vec2 {}
/// A vector of three values of one type, as in `vec3<f32>`, which is `vec3f` for short.
struct vec3 {}
/// A vector of four values of one type, as in `vec4<f32>`, which is `vec4f` for short.
struct vec4 {}
/// A matrix of two columns and two rows, as in `mat2x2<f32>`. It is built and indexed column by column.
struct mat2x2 {}
/// A matrix of two columns and three rows, as in `mat2x3<f32>`. It is built and indexed column by column.
struct mat2x3 {}
/// A matrix of two columns and four rows, as in `mat2x4<f32>`. It is built and indexed column by column.
struct mat2x4 {}
/// A matrix of three columns and two rows, as in `mat3x2<f32>`. It is built and indexed column by column.
struct mat3x2 {}
/// A matrix of three columns and three rows, as in `mat3x3<f32>`. It is built and indexed column by column.
struct mat3x3 {}
/// A matrix of three columns and four rows, as in `mat3x4<f32>`. It is built and indexed column by column.
struct mat3x4 {}
/// A matrix of four columns and two rows, as in `mat4x2<f32>`. It is built and indexed column by column.
struct mat4x2 {}
/// A matrix of four columns and three rows, as in `mat4x3<f32>`. It is built and indexed column by column.
struct mat4x3 {}
/// A matrix of four columns and four rows, as in `mat4x4<f32>`. It is built and indexed column by column.
struct mat4x4 {}
/// A fixed number of values of one type, indexed from 0: `array<f32, 4>`, or `array(1.0, 2.0)` to make one.
struct array {}
/// Lets a function change its caller's variable: declare `x: ptr<function, f32>`, pass `&value` and use `*x`.
struct ptr {}
/// Says how a texture is read: whether texels are blended, and what lies beyond its edges.
struct sampler {}
/// An image, as in `texture_2d<f32>`. Read it with `textureSample` or `textureLoad`.
struct texture_2d {}
