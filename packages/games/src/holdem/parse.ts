import { at, type Parsed } from "@tiltyard/engine";
import { inPlay, parseCheckOrFold, pokerWords } from "../common/poker.ts";
import { spoken } from "../common/spelling.ts";
import { potRaise } from "./moves.ts";
import { CANNOT_RAISE, raiseRange, type Table, toCall } from "./table.ts";
import type { View } from "./view.ts";

const AMOUNT = /^\$?(\d+|\d{1,3}(?:,\d{3})+)(?:\.0{0,2})?(?: chips?)?$/;
const IN_UNITS = /^\$?(\d+)(?:\.(\d{1,2}))? ?(k|bbs?|big blinds?)$/;
const ALL_IN = "(?:all[ -]?in|shoves?|jams?|push(?:es)?)";
const GOES_ALL_IN = new RegExp(
  `^(?:(?:go(?:es|ing)?|moves?|raise(?: to)?|bet|shoves?|jams?|push(?:es)?) )?${ALL_IN}(?: (?:to|for|with))?(?: (.+))?$`,
);
const AND_IS_ALL_IN = /^(.+?),?(?: and(?: is)?)? \(?all[ -]?in\)?$/;
const NO_MOVE = {
  refusal: 'A move is fold, check, call, or "raise N" with a whole number of chips.',
};

/** Reads `1,200`, `1.2k` or `12bb`. Part of a chip is no amount. */
function chipsIn(view: View, text: string): number | undefined {
  const digits = AMOUNT.exec(text)?.[1];
  if (digits) return Number(digits.replaceAll(",", ""));
  const [, whole, part = "", unit] = IN_UNITS.exec(text) ?? [];
  if (!unit) return;
  const size = unit === "k" ? 1000 : view.options.blind;
  const chips = (Number(whole + part) * size) / 10 ** part.length;
  return Number.isInteger(chips) ? chips : undefined;
}

function parseCall(table: Table, amount: number | undefined): Parsed {
  const price = toCall(table);
  // A call may be named by what it adds or by what it comes to.
  const total = at(table.bets, table.toAct) + price;
  if (amount !== undefined && ![price, total, table.bet].includes(amount)) {
    return { refusal: `A call costs ${price}, not ${amount}. Give the word alone.` };
  }
  return { move: price > 0 ? "call" : "check" };
}

/** To limp is to call the big blind, so it names no move after a raise or the flop. */
function parseLimp(view: View, table: Table): Parsed {
  if (table.betting.length === 1 && table.bet <= view.options.blind) {
    return parseCall(table, undefined);
  }
  return { refusal: `A limp calls the big blind before any raise. ${NO_MOVE.refusal}` };
}

function parseRaise(table: Table, total: number | undefined): Parsed {
  const range = raiseRange(table);
  if (typeof range === "string") return { refusal: `You cannot raise: ${range}.` };
  if (total !== undefined && total >= range.min && total <= range.max)
    return { move: `raise ${total}` };
  const fault =
    total === undefined
      ? "A raise needs an amount"
      : `${total} is too ${total < range.min ? "little" : "much"}`;
  return {
    refusal: `${fault}: "raise N" makes your bet on this street N in all, from ${range.min} to ${range.max}.`,
  };
}

function parseAllIn(table: Table, amount: number | undefined): Parsed {
  const range = raiseRange(table);
  // So may an all-in.
  const fits = amount === undefined || amount === at(table.stacks, table.toAct);
  // With nobody to raise, or nothing to raise with, all-in and a call are the same move.
  if (range === CANNOT_RAISE.short || range === CANNOT_RAISE.alone) {
    return parseCall(table, fits ? undefined : amount);
  }
  if (typeof range === "string") return parseRaise(table, amount);
  if (fits || amount === range.max) return { move: `raise ${range.max}` };
  return { refusal: `All-in is a raise to ${range.max}, not ${amount}.` };
}

/** The total of a raise that is named by its size: one of those that the legal moves list. */
function namedSize(table: Table, text: string): number | undefined {
  const size = text.replace(/^(?:raise|bet) (?:to )?(?:the )?|[ -]?(?:raise|bet)$/, "");
  if (/^(?:full )?pot(?:[ -]sized?)?$/.test(size)) return potRaise(table, 1);
  if (/^(?:half|1\/2)[ -](?:the )?pot$/.test(size)) return potRaise(table, 0.5);
  const end = /^(min|max)(?:imum)?$/.exec(size)?.[1];
  if (!end) return;
  const range = raiseRange(table);
  return typeof range === "string" ? 0 : end === "min" ? range.min : range.max;
}

/** Reads what follows `raise`: a total, `by` an increase, or both, as hand histories write them. */
function parseSized(view: View, table: Table, text: string): Parsed {
  const [, increase, total] = /^(?:by )?(.+) to (.+)$/.exec(text) ?? [];
  const amount = chipsIn(view, total ?? text.replace(/^(?:to|by) ?/, ""));
  if (amount === undefined) return NO_MOVE;
  if (increase === undefined) {
    return parseRaise(table, text.startsWith("by") ? table.bet + amount : amount);
  }
  if (chipsIn(view, increase) === amount - table.bet) return parseRaise(table, amount);
  return { refusal: `A raise to ${amount} adds ${amount - table.bet}. Write "raise N" alone.` };
}

function parseWords(view: View, table: Table, text: string): Parsed {
  if (/^limps?(?: in)?$/.test(text)) return parseLimp(view, table);
  const size = namedSize(table, text);
  if (size !== undefined) return parseRaise(table, size);
  const allIn = GOES_ALL_IN.exec(text);
  const [, word, rest] = /^(fold|check|call|bet|raise)(?: (.+))?$/.exec(text) ?? [];
  const given = allIn ? allIn[1] : rest;
  const amount = given === undefined ? undefined : chipsIn(view, given);
  const unread = given !== undefined && amount === undefined;
  if (allIn) return unread ? NO_MOVE : parseAllIn(table, amount);
  if (word === "call") return unread ? NO_MOVE : parseCall(table, amount);
  if (word === "bet" || word === "raise") {
    return rest === undefined ? parseRaise(table, undefined) : parseSized(view, table, rest);
  }
  const bare = (word === "fold" || word === "check") && rest === undefined;
  return bare ? parseCheckOrFold(word, toCall(table)) : NO_MOVE;
}

export function parse(view: View, text: string): Parsed {
  const table = inPlay(view);
  // Some programs count the whole hand in `r300` and others the street. They agree before the flop.
  if (/^r(?![a-z])/.test(spoken(text)) && table.betting.length > 1) return NO_MOVE;
  const words = pokerWords(text);
  const [, move] = GOES_ALL_IN.test(words) ? [] : (AND_IS_ALL_IN.exec(words) ?? []);
  if (move === undefined) return parseWords(view, table, words);
  const parsed = parseWords(view, table, move);
  const allIn = parseAllIn(table, undefined);
  if ("refusal" in parsed || ("move" in allIn && allIn.move === parsed.move)) return parsed;
  return { refusal: `"${parsed.move}" does not put you all-in. Give one or the other.` };
}
