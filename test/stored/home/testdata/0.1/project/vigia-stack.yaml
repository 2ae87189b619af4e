format: 1
products: [acme:gateway@2.4]
keywords: [traversal]
paths: [requirements.txt]
