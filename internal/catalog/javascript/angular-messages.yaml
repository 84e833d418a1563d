name: ngx-translate and Transloco
rows:
  - call: ["*translate*.instant", "*translate*.get", "*translate*.stream", "*transloco*.selectTranslate"]
    guess: true
    names: {kind: message}
