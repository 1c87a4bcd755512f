/** A response whose body is the gzipped, base64-encoded `payload`, decoded. */
export function unpack(payload, type = "text/javascript") {
  const binary = atob(payload);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  // Not Blob.stream(), which WebKit refuses in a worker started from file://.
  const body = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}
