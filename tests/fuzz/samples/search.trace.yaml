events:
  - {type: source, id: 0, x: 0, y: 0}
  - {type: destination, id: 1, x: 1, y: 0}
  - {type: expanding, id: 0, g: 0}
  - {type: generating, id: 1, pId: 0, g: 1, f: 1}
