// The page is one file, so its large parts stand in it as `data:` addresses of gzip.

export function unpack(address: string): Response {
  const base64 = atob(address.slice(address.indexOf(",") + 1));
  const blob = new Blob([Uint8Array.from(base64, (byte) => byte.charCodeAt(0))]);
  return new Response(blob.stream().pipeThrough(new DecompressionStream("gzip")));
}
