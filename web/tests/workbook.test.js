import assert from "node:assert/strict";
import test from "node:test";
import { crc32, inflateRawSync } from "node:zlib";
import { makeWorkbook } from "../src/workbook.js";

/**
 * Returns the text of each zip entry by name, and checks its CRC and size.
 * @param {Blob} archive
 */
async function readZipEntries(archive) {
  const bytes = Buffer.from(await archive.arrayBuffer());
  const entries = new Map();
  for (let offset = 0; bytes.readUInt32LE(offset) === 0x04034b50;) {
    const start = offset + 30 + bytes.readUInt16LE(offset + 26);
    const end = start + bytes.readUInt32LE(offset + 18);
    const content = inflateRawSync(bytes.subarray(start, end));
    assert.equal(bytes.readUInt32LE(offset + 14), crc32(content));
    assert.equal(bytes.readUInt32LE(offset + 22), content.length);
    entries.set(bytes.toString("ascii", offset + 30, start), content.toString());
    offset = end;
  }
  return entries;
}

test("makeWorkbook stores ids as escaped text and numbers as numbers", async () => {
  const entries = await readZipEntries(await makeWorkbook({ Genes: [["=A1<b>\x01", 1.5, null, NaN]], Notes: [] }));
  assert.match(entries.get("xl/workbook.xml"), /name="Genes".*name="Notes"/);
  assert.match(
    entries.get("xl/worksheets/sheet1.xml"),
    /<c t="inlineStr"><is><t [^>]*>=A1&#60;b&#62;_x0001_<\/t><\/is><\/c><c><v>1.5<\/v><\/c><c\/><c\/>/
  );
});
