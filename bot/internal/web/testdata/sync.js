// Tests the queue of moves against a real server, over a connection that each test controls.

import { Client } from '../client.js';
import { readTable } from '../rules.js';
import { Sync, stateOf } from '../sync.js';
import { chance, equal, turn } from './check.js';

/** A page that has opened its link. Each of its requests waits in `requests` until the test lets it through. */
async function open(link, state) {
  const direct = new Client(link);
  const { board } = await direct.post('open', {});
  const requests = [];
  const client = new Client(direct.token, (url, options) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    requests.push({
      body: JSON.parse(options.body),
      reach: () => fetch(url, options),
      answer: resolve,
      fail: () => reject(new TypeError('dropped')),
    });
    return promise;
  });
  const sync = new Sync(client, state ?? stateOf(board));
  const causes = [];
  sync.onChange = ({ cause }) => cause === 'played' || causes.push(cause);
  const until = async (met) => {
    while (!met()) {
      client.hurry();
      await turn();
    }
  };
  const next = () => until(() => requests.length > 0).then(() => requests.shift());
  /** Answers a request, and waits until the page has taken that in. */
  const answer = async (request, response) => {
    const text = await response.text();
    request.answer({ status: response.status, json: async () => JSON.parse(text) });
    await turn();
  };
  const pass = async () => {
    const request = await next();
    await answer(request, await request.reach());
    return request.body.moves;
  };
  const play = (line) => line.split(' ').map((action) => sync.play(action));
  const onServer = async () => (await direct.post('look', { board: board.ref })).board;
  const isInStep = async (revision) => {
    const { ref, table } = await onServer();
    equal('the table', [sync.unsaved, sync.board.ref.revision, ref.revision, sync.position.table], [0, revision, revision, readTable(table)]);
  };
  return { sync, client, requests, causes, next, answer, pass, play, isInStep };
}

// In Beginner deal 1, the moves he and dg each turn up a card, and do not depend on each other. hc needs the card that he turns up.

export async function waitingMovesGoTogetherAndInOrder({ link }) {
  const page = await open(link);
  equal('what can be played', page.play('he hc dg undo dg'), [true, false, true, true, true]);
  equal('the requests', [await page.pass(), await page.pass()], ['he', 'dg undo dg']);
  equal('what the page heard', page.causes, ['saved', 'saved']);
  await page.isInStep(4);
}

export async function aRequestHoldsAtMostTwenty({ link }) {
  const page = await open(link);
  page.play(`${'he undo '.repeat(12)}he`);
  const sizes = [];
  while (page.sync.unsaved) sizes.push((await page.pass()).split(' ').length);
  equal('the requests', sizes, [1, 20, 4]);
  await page.isInStep(25);
}

export async function aDroppedAnswerIsAskedForAgain({ link }) {
  const page = await open(link);
  page.play('he');
  const first = await page.next();
  await first.reach();
  first.fail();
  page.play('dg');
  const second = await page.next();
  equal('the second try', [second.body, page.client.failing], [first.body, true]);
  await page.answer(second, new Response('', { status: 503 }));
  await page.answer(await page.next(), new Response('<html>Sign in to this network'));
  equal('the requests', [await page.pass(), await page.pass(), page.client.failing], ['he', 'dg', false]);
  await page.isInStep(2);
}

export async function aRequestThatComesLateDoesNothing({ link }) {
  const page = await open(link);
  page.play('he undo');
  const late = await page.next();
  late.fail();
  await page.pass();
  await page.pass();
  await late.reach(); // Its move is legal again by now.
  await page.isInStep(2);
}

export async function aLookThatComesLateIsIgnored({ link }) {
  const page = await open(link);
  page.sync.look();
  const look = await page.next();
  const old = await look.reach();
  page.play('he');
  await page.pass();
  await page.answer(look, old);
  equal('what the page heard', page.causes, ['saved']);
  await page.isInStep(1);
}

export async function aHintForAnEarlierTableIsIgnored({ link }) {
  const page = await open(link);
  const asked = page.sync.ask('hint', {}, false);
  const hint = await page.next();
  const old = await hint.reach();
  page.play('he');
  await page.pass();
  await page.answer(hint, old);
  equal('the hint', await asked, null);
  await page.isInStep(1);
}

export async function aReloadSendsTheSameRequest({ link }) {
  const before = await open(link);
  before.play('he dg');
  await (await before.next()).reach();
  const page = await open(link, structuredClone(before.sync.state));
  page.sync.settled();
  equal('the requests', [await page.pass(), await page.pass()], ['he', 'dg']);
  equal('what the page heard', page.causes, ['saved', 'saved']);
  await page.isInStep(2);
}

export async function theSlowerOfTwoTabsIsTold({ link }) {
  const [quick, slow] = [await open(link), await open(link)];
  quick.play('he');
  slow.play('dg undo');
  await quick.pass();
  await slow.pass();
  equal('what the tabs heard', [quick.causes, slow.causes], [['saved'], ['overtaken']]);
  await slow.isInStep(1);
}

export async function anotherTabsMoveDoesNotPassForAnUndo({ link }) {
  const quick = await open(link);
  quick.play('he');
  await quick.pass();
  const slow = await open(link);
  quick.play('dg');
  await quick.pass();
  equal('what can be played', slow.play('undo dg'), [true, false]);
  await slow.pass();
  equal('what the page heard', slow.causes, ['overtaken']);
  slow.play('undo undo undo');
  while (slow.sync.unsaved) await slow.pass();
  await slow.isInStep(4);
}

/** Wins a game while requests and answers are dropped, repeated and held back, and the page is reloaded. */
export async function aWholeGameSurvivesABadConnection({ link, line }) {
  const random = chance(7);
  const actions = line.split(' ');
  const total = actions.length;
  const stragglers = [];
  let page = await open(link);
  while (actions.length > 0 || page.sync.unsaved) {
    for (let n = random() * 4; n > 0 && actions.length > 0 && page.sync.play(actions[0]); n--) actions.shift();
    const request = await page.next();
    const fate = random();
    if (fate < 0.15) stragglers.push(request);
    const response = fate < 0.15 ? null : await request.reach();
    if (random() < 0.3) await stragglers.shift()?.reach();
    if (fate < 0.3) request.fail();
    else if (fate < 0.4) await page.answer(request, await request.reach());
    else if (fate < 0.9) await page.answer(request, response);
    equal('whether a move was dropped', page.causes.includes('overtaken'), false);
    if (fate >= 0.9) {
      page = await open(link, structuredClone(page.sync.state));
      page.sync.settled();
    }
  }
  await page.isInStep(total);
  equal('the ending', page.sync.board.status, 'won');
}
