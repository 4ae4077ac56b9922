const a = Array.from('hello').concat([1, [2, [3]]]).flat(2), s = 'Grid wright 😀';
a.splice(1, 2, 7); a.fill(0, 4, 5); a.unshift(a.at(-1)); a.length = 9; a[11] = 1;
log(a.slice(1, 5).reverse().join('-'), a.lastIndexOf(7, 3), a.flatMap(x => [x, 1]).reduceRight((x, y) => x + y), Array(3).includes(1, 0));
log(s.substr(2, 3), s.substring(4, 1), s.padStart(20, 'ab'), s.repeat(2), s.split('r', 2), s.replaceAll('i', '$&'), s.codePointAt(12), s.toUpperCase(), s.lastIndexOf('r', 5), s.endsWith('d', 4));
log((12.5).toFixed(2), (255.25).toString(16), (0.001).toPrecision(3), parseInt('12z', 36), parseFloat('1e3'), String.fromCharCode(65), Math.imul(3, 4), Math.round(-2.5));
log(JSON.stringify(JSON.parse('{"a":[1,true,"\\u0041"]}'), null, 2), Object.fromEntries(Object.entries(Object.freeze({b: 1}))));
