public func checksum(_ text: String) -> UInt32 {
  let bytes = encode(text)
  return add_bytes(bytes, bytes.count)
}

func encode(_ text: String) -> [UInt8] {
  Array(text.utf8)
}
