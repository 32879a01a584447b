// wgpu gives the GLSL that it writes straight to WebGL2, so this is the only place to change it.

/** Passes every shader that a context is given through `rewrite`. */
export function rewriteShaders(context: WebGL2RenderingContext, rewrite: (glsl: string) => string): void {
  const { shaderSource } = context;
  context.shaderSource = (shader, glsl): void => shaderSource.call(context, shader, rewrite(glsl));
}
