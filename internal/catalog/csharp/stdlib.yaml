name: .NET class library
ambient: true
rows:
  - {call: [string.Format, "*.String.Format"], returns: braces}
  - {call: [string.Join, "*.String.Join"], returns: joined}
  - {call: [string.Concat, "*.String.Concat"], returns: concat}
  - {call: ["*.Enumerable.Repeat"], returns: repeated}
  - {call: [StringBuilder], returns: same}
  - {call: [Uri], returns: url, from: {from_end: true}}
  - {call: [int.Parse, long.Parse, Convert.ToInt32, Convert.ToInt64], returns: number}
  - {call: ["*.Path.Combine", "*.Path.Join"], returns: path}
  - {call: ["*.File.Read*", "*.File.OpenRead", "*.File.OpenText", "*.File.Exists", StreamReader, FileStream, "*.Directory.GetFiles"], names: {kind: file}}
  - call: ["*.File.Write*", "*.File.Append*", "*.File.Create*", "*.File.OpenWrite", "*.File.Delete", StreamWriter, "*.Directory.CreateDirectory"]
    names: {kind: file, access: write}
  - call: [GetAsync, PostAsync, PutAsync, PatchAsync, DeleteAsync, GetStringAsync, GetStreamAsync, GetByteArrayAsync]
    guess: true
    names: {kind: request, method: callee, shape: url}
  - call: ["*.HttpClient.GetAsync", "*.HttpClient.PostAsync", "*.HttpClient.PutAsync", "*.HttpClient.PatchAsync", "*.HttpClient.DeleteAsync",
      "*.HttpClient.GetStringAsync", "*.HttpClient.GetStreamAsync", "*.HttpClient.GetByteArrayAsync", "*.Create*Client.GetAsync",
      "*.Create*Client.PostAsync", "*.Create*Client.PutAsync", "*.Create*Client.DeleteAsync", "*.Create*Client.GetStringAsync"]
    names: {kind: request, method: callee}
  - {call: [GetFromJsonAsync, PostAsJsonAsync, PutAsJsonAsync, PatchAsJsonAsync, DeleteFromJsonAsync], guess: true, names: {kind: request, method: callee}}
  - {call: [HttpRequestMessage], names: {kind: request, position: 1, method_from: {}}}
  - {call: [RestRequest], names: {kind: request, method: GET, method_from: {position: 1}}}
  - {call: [RestClient], names: {kind: request, shape: url}}
  - {call: ["*.JsonDocument.Parse*", "*.JsonNode.Parse", "*.JObject.Parse", "*.JToken.Parse", "*.JArray.Parse", "*.JsonConvert.DeserializeObject",
      "*.JsonSerializer.Deserialize*"], returns: data}
  - {call: ["*.JsonElement.GetProperty", "*.JsonElement.TryGetProperty"], returns: data, names: {kind: key}}
  - {call: ["*.JsonSerializer.Serialize", "*.JsonConvert.SerializeObject"], names: {kind: key, access: write}}
  - {call: [HttpClient], base: {position: -1, keyword: [BaseAddress]}}
  - {call: ["*.WebClient.Download*", "*.WebClient.OpenRead"], names: {kind: request, method: GET}}
  - {call: ["*.WebClient.Upload*"], names: {kind: request, method: POST}}
  - {call: ["*.WebRequest.Create*", "*.ClientWebSocket.ConnectAsync", "*.HubConnectionBuilder.*.WithUrl", "*.GrpcChannel.ForAddress"], names: {kind: request}}
  - {call: [PostAsJsonAsync, PutAsJsonAsync, PatchAsJsonAsync], guess: true, names: {kind: key, access: write, position: 1}}
  - {call: [GetFromJsonAsync, ReadFromJsonAsync], guess: true, returns: data}
  - {call: ["*.File.Open", "*.File.Copy", "*.File.Move", FileInfo, "*.Directory.EnumerateFiles", "*.XDocument.Load", "*.XmlDocument.Load"], names: {kind: file}}
  - {call: ["*.File.Copy", "*.File.Move"], names: {kind: file, access: write, position: 1}}
  - {index: [JObject, JToken, JsonNode, JsonObject], returns: data, names: {kind: key}}
