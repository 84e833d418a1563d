name: Jackson, Gson, org.json and kotlinx.serialization
imports: [com.fasterxml.jackson, tools.jackson, com.google.gson, org.json, kotlinx.serialization]
rows:
  - {call: ["*.readTree", "*.readValue", "*.fromJson", "*.parseString", "*.parseReader", "*.parseToJsonElement"], returns: data}
  - {call: [JSONObject, JSONArray], returns: parsed}
  - {call: ["*.JsonNode.get", "*.JsonNode.path", "*.JsonNode.has"], returns: data, names: {kind: key}}
  - {call: ["*.JsonObject.get", "*.JsonObject.getAs*", "*.JSONObject.get*", "*.JSONObject.opt*"], returns: data, names: {kind: key}}
  - {call: ["*.ObjectNode.put", "*.createObjectNode.*.put", "*.JsonObject.addProperty"], names: {kind: key, access: write}}
  - {call: ["*.writeValueAsString", "*.toJson"], names: {kind: key, access: write}}
  - {call: ["*.ObjectMapper.readTree", "*.ObjectMapper.readValue"], names: {kind: file, shape: system}}
