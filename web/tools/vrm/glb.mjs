// Packs and unpacks binary glTF.

const headerBytes = 12;
const chunkHeaderBytes = 8;

function chunk(type, data, filler) {
  const padded = Buffer.concat([data, Buffer.alloc(-data.length & 3, filler)]);
  const header = Buffer.alloc(chunkHeaderBytes);
  header.writeUInt32LE(padded.length);
  header.write(type, 4);
  return Buffer.concat([header, padded]);
}

export function pack({ json, bin }) {
  const chunks = Buffer.concat([chunk("JSON", Buffer.from(JSON.stringify(json)), " "), chunk("BIN\0", bin, 0)]);
  const header = Buffer.alloc(headerBytes);
  header.write("glTF");
  header.writeUInt32LE(2, 4);
  header.writeUInt32LE(headerBytes + chunks.length, 8);
  return Buffer.concat([header, chunks]);
}

export function unpack(file) {
  const start = headerBytes + chunkHeaderBytes;
  const end = start + file.readUInt32LE(headerBytes);
  return { json: JSON.parse(file.subarray(start, end)), bin: file.subarray(end + chunkHeaderBytes) };
}
