name: Jackson, Gson, org.json and kotlinx.serialization
imports: [com.fasterxml.jackson, tools.jackson, com.google.gson, org.json, kotlinx.serialization]
rows:
  - {call: ["*.readTree", "*.readValue", "*.fromJson", "*.parseString", "*.parseReader", "*.parseToJsonElement"], returns: data}
  - {call: [JSONObject, JSONArray], returns: parsed}
  - {call: ["*.JsonNode.get", "*.JsonNode.path", "*.JsonNode.has"], returns: data, names: {kind: key}}
