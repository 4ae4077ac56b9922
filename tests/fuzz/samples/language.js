const party = [{name: 'Ada', hp: 45}, {name: "Bo\u00e9\n", hp: 0x0c, ['k' + 1]: null, hit(n = 1) { return this.hp -= n; }}];
let [first, , third = 3, ...rest] = [1, 2, undefined, 4, ...'ab'];
function Point(x, ...more) { this.x = x ?? more?.[0]; }
outer: for (var i = 0; i < 3; i++) {
    for (const {name, hp: health = 1} of party) {
        switch (typeof name) { case 'string': if (health > 20) continue outer; default: break; }
        do { first **= 2; first >>>= 1; } while (i++ < 1 && !(name in party[0]));
    }
}
for (const key in party[1]) try { if (key == 'hp') throw new RangeError(`no ${key}`); } catch ({message}) { log(message); } finally { delete party[0][key]; }
const counter = (n => () => ++n)(0);
party.sort((a, b) => { wait(0.25); return counter() % 2 ? -1 : 1; });
log(new Point(1) instanceof Point, party[1].hit(), void 0, {...party[0], rest});
