// Loads the installed OpenSpec once, and runs the commands that client.bash sends, one at a time.
// A request is NUL-ended fields: how many follow the first four, the token, the folder, the number of arguments,
// the arguments, and NAME=value for each variable. A reply is the exit code, NUL, the errors, NUL, the output.
import { createServer } from 'node:net';
import { pathToFileURL } from 'node:url';

const [script, token] = process.argv.slice(2);
const { program } = await import(new URL('../dist/cli/index.js', pathToFileURL(script)));
const announce = process.stdout.write.bind(process.stdout);

async function run(folder, args, variables) {
  const written = { stdout: '', stderr: '' };
  let code;
  for (const stream of ['stdout', 'stderr']) {
    process[stream].write = (text) => {
      if (code === undefined) written[stream] += text;
      return true;
    };
  }
  process.exit = (given) => {
    code ??= given ?? process.exitCode ?? 0;
    throw new Error('exit');
  };
  process.exitCode = undefined;
  process.argv = [process.execPath, script, ...args];
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const variable of variables) {
    const [name] = variable.split('=', 1);
    process.env[name] = variable.slice(name.length + 1);
  }
  try {
    process.chdir(folder);
    await program.parseAsync(process.argv);
  } catch (error) {
    console.error(error);
    code ??= 1;
  }
  // A process that stands in a test's folder passes for one that Atlas left behind.
  process.chdir('/');
  return [code ?? process.exitCode ?? 0, written.stderr, written.stdout].join('\0');
}

let turn = Promise.resolve();
const server = createServer((client) => {
  let request = Buffer.alloc(0);
  // A test may kill its client.
  client.on('error', () => {});
  client.on('data', (more) => {
    request = Buffer.concat([request, more]);
    const [total, given, folder, count, ...rest] = request.toString().split('\0').slice(0, -1);
    if (rest.length !== Number(total)) return;
    if (given !== token) return client.destroy();
    turn = turn.then(async () => client.end(await run(folder, rest.slice(0, count), rest.slice(count))));
  });
});
server.listen(0, '127.0.0.1', () => announce(`${server.address().port}\n`));
