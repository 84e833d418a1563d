name: Symfony and Slim
rows:
  - call: [generateUrl, redirectToRoute, "*router.generate", "*urlgenerator.generate", urlFor, fullUrlFor, pathFor]
    guess: true
    names: {kind: route-name, keyword: [route, name], shape: name}
