// Under Node, prints the hash of each file's character after two seconds of walking.
const [entry, ...locations] = process.argv.slice(2);
const poise = await import(entry);
for (const location of locations) {
  const character = (await poise.open(location)).new(1);
  character.command({ moveTo: [1, 0, 3] });
  for (const stepper = new poise.Stepper(60); stepper.tick < 120; ) character.tick(stepper.next());
  console.log(character.hash());
}
