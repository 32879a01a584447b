// What wgpu's WebGL2 back end has no way to ask for.

/** Passes every shader that a context is given through `rewrite`, and chooses its quick way with flat varyings. */
export function adaptContext(context: WebGL2RenderingContext, rewrite: (glsl: string) => string): void {
  context.shaderSource = (shader, glsl): void =>
    WebGL2RenderingContext.prototype.shaderSource.call(context, shader, rewrite(glsl));
  // Direct3D and Metal take a flat value from a triangle's first corner, and emulate the last slowly. Ours suit either.
  const corners = context.getExtension("WEBGL_provoking_vertex");
  corners?.provokingVertexWEBGL(corners.FIRST_VERTEX_CONVENTION_WEBGL);
}
