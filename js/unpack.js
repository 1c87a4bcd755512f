function decode(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** A response whose body is the gzipped, base64-encoded `payload`, decoded. */
export function unpack(payload, type = "text/javascript") {
  // Not Blob.stream(), which WebKit refuses in a worker started from file://.
  const body = new Response(decode(payload)).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}
