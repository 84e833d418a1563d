name: Java and Kotlin standard libraries
imports: [java, kotlin]
ambient: true
rows:
  - {call: [String.format], returns: printf}
  - {call: [format, formatted], on: text, returns: printf, from: {receiver: true}}
  - {call: ["*.MessageFormat.format"], returns: braces}
  - {call: [String.join], returns: joined}
  - {call: ["*.Collections.nCopies"], returns: repeated, from: {position: 1}}
  - {call: ["*.List.of", "*.Arrays.asList", "*.Set.of"], returns: list}
  - {call: [String.valueOf, StringBuilder, StringBuffer, "*.URI.create", "*.URI", "*.URL", "*.Objects.requireNonNull", "*.Optional.ofNullable"], returns: same}
  - {call: [toURL, toURI, toPath, toFile], on: text, returns: same, from: {receiver: true}}
  - {call: [Integer.parseInt, Integer.valueOf, Long.parseLong, Long.valueOf, Double.parseDouble], returns: number}
  - {call: [toInt, toLong, toDouble, size], guess: true, returns: number}
  - {call: [orElse, orElseGet], guess: true, returns: either}
  - {call: ["*.Path.of", "*.Paths.get", "*.File", "*.Path"], returns: path}
  - {call: [resolve], on: text, returns: path}
  - call: ["*.Files.readAllLines", "*.Files.readAllBytes", "*.Files.readString", "*.Files.lines", "*.Files.newBufferedReader", "*.Files.newInputStream",
      "*.Files.list", "*.Files.walk", "*.Files.exists", "*.FileReader", "*.FileInputStream"]
    names: {kind: file}
  - call: ["*.Files.write", "*.Files.writeString", "*.Files.newBufferedWriter", "*.Files.newOutputStream", "*.Files.createDirectories",
      "*.Files.delete", "*.Files.deleteIfExists", "*.FileWriter", "*.FileOutputStream"]
    names: {kind: file, access: write}
  - {call: [readLines, readText, readBytes, forEachLine, useLines, bufferedReader, inputStream, listFiles], on: text, names: {kind: file, receiver: true}}
  - {call: [writeText, writeBytes, appendText, bufferedWriter, printWriter, outputStream, mkdirs], on: text, names: {kind: file, access: write, receiver: true}}
  - {call: [openConnection, openStream, readText], on: text, names: {kind: request, receiver: true, shape: url}}
  - {call: ["*.HttpRequest.newBuilder", "*.HttpRequest.*.uri"], names: {kind: request, method: chain}}
  - {call: ["*.RandomAccessFile"], names: {kind: file, mode: {position: 1}}}
  - {call: ["*.Files.copy", "*.Files.move", "*.Scanner", "*.Files.size"], names: {kind: file, shape: system}}
  - {call: ["*.Files.copy", "*.Files.move"], names: {kind: file, access: write, position: 1}}
  - {call: ["*.PrintWriter", "*.PrintStream", "*.Files.createFile"], names: {kind: file, access: write}}
  - {call: [joinToString], guess: true, returns: joined, from: {receiver: true}}
