# The demo's replies, written for it. Each agent has its conversations in order; a conversation has its
# replies, and a reply its tool calls. Sisyphus's first try loses a cent, which Cerberus catches.
atlas:
  - replies:
      - - finish: {outcome: done, summary: "A small change: one calculation and one view.", name: split-bill, size: small}
  - replies:
      - - finish: {outcome: done, summary: The first task is logic and the second is GUI., gui: [2]}

prometheus:
  - replies:
      - - delegate: {agent: hermes, question: "Where are amounts added up and where is the receipt drawn?"}
      - - write:
            path: openspec/changes/split-bill/proposal.md
            content: |
              ## Why
              Guests who share a table work out their shares by hand, and the sums often miss the total.

              ## What Changes
              - Split a bill evenly, to the cent, between any number of people.
              - Show each person's share on the receipt.

              ## Capabilities
              ### New Capabilities
              - `bill-splitting`: sharing a bill between the people at a table.

              ## Impact
              `src/bill.js` and `src/receipt.js`. A receipt for one person stays as it is.
        - write:
            path: openspec/changes/split-bill/specs/bill-splitting/spec.md
            content: |
              ## Purpose
              Lets the people at a table share one bill fairly, with no cent lost or added.

              ## ADDED Requirements
              ### Requirement: Even shares
              The system SHALL split a total into shares that add up to it and differ by at most one cent.

              #### Scenario: The total divides evenly
              - **WHEN** $9.00 is split between 3 people
              - **THEN** each pays $3.00

              #### Scenario: Cents are left over
              - **WHEN** $10.00 is split between 3 people
              - **THEN** they pay $3.34, $3.33 and $3.33

              ### Requirement: Shares on the receipt
              The receipt SHALL list each person's share when more than one person pays.

              #### Scenario: Several people pay
              - **WHEN** a receipt is printed for 3 people
              - **THEN** it lists three shares below the total

              #### Scenario: One person pays
              - **WHEN** a receipt is printed for one person
              - **THEN** it lists no shares
        - write:
            path: openspec/changes/split-bill/tasks.md
            content: |
              ## 1. Split the bill

              - [ ] 1.1 Add `split(cents, people)` to `src/bill.js`, with tests
              - [ ] 1.2 Show the shares in `src/receipt.js`, with tests in `test/receipt.test.js`
        - finish: {outcome: done, summary: "Two tasks: the calculation, then the receipt."}

hermes:
  - replies:
      - - search: {pattern: export function}
      - - finish:
            outcome: done
            summary: src/bill.js adds up whole cents in total(). src/receipt.js draws the HTML in receipt().

sisyphus:
  - task: Add `split(cents, people)` to `src/bill.js`, with tests
    replies:
      - - read: {path: src/bill.js}
      - - edit:
            path: src/bill.js
            old: export function money(cents) {
            new: |-
              export function split(cents, people) {
                return Array(people).fill(Math.round(cents / people));
              }

              export function money(cents) {
        - write:
            path: test/split.test.js
            content: |
              import assert from "node:assert/strict";
              import test from "node:test";
              import { split } from "../src/bill.js";

              test("an even total gives equal shares", () => {
                assert.deepEqual(split(900, 3), [300, 300, 300]);
              });
        - finish: {outcome: done, summary: Added split() and a test., commit: Split a bill between people}
  - task: Add `split(cents, people)` to `src/bill.js`, with tests
    replies:
      - - read: {path: src/bill.js}
        - read: {path: test/split.test.js}
      - - edit:
            path: src/bill.js
            old: "  return Array(people).fill(Math.round(cents / people));"
            new: |2-
                const share = Math.floor(cents / people);
                // The first people each take one of the cents that are left over.
                return Array.from({ length: people }, (_, place) => share + (place < cents % people ? 1 : 0));
        - edit:
            path: test/split.test.js
            old: "[300, 300, 300]);"
            new: |-
              [300, 300, 300]);
              });

              test("no cent is lost or added", () => {
                assert.deepEqual(split(1000, 3), [334, 333, 333]);
                assert.deepEqual(split(1001, 3), [334, 334, 333]);
        - finish:
            outcome: done
            summary: split() now hands out the cents that are left over, and a test covers it.
            commit: Split a bill between people

vitruvius:
  - task: Show the shares in `src/receipt.js`, with tests in `test/receipt.test.js`
    replies:
      - - read: {path: src/receipt.js}
        - read: {path: test/receipt.test.js}
      - - edit: {path: src/receipt.js, old: "{ money, total }", new: "{ money, split, total }"}
        - edit: {path: src/receipt.js, old: "receipt(items) {", new: "receipt(items, people = 1) {"}
        - edit:
            path: src/receipt.js
            old: '  return table("Your bill", [...rows, row("Total", total(items))]);'
            new: |2-
                const bill = table("Your bill", [...rows, row("Total", total(items))]);
                const shares = split(total(items), people).map((cents, place) => row(`Person ${place + 1}`, cents));
                return people > 1 ? bill + table("Your shares", shares) : bill;
        - edit:
            path: test/receipt.test.js
            old: test("the receipt lists each item and the total", () => {
            new: |-
              test("three people see three shares below the total", () => {
                assert.match(receipt(lunch, 3), /Total.*Person 1.*3\.34.*Person 2.*3\.33.*Person 3.*3\.33/);
              });

              test("one person sees no shares", () => {
                assert.doesNotMatch(receipt(lunch), /Person/);
              });

              test("the receipt lists each item and the total", () => {
        - finish:
            outcome: done
            summary: The shares are a second table, with a caption and row headers for screen readers.
            commit: Show each share on the receipt

cerberus:
  - replies:
      - - finish: {outcome: APPROVED, summary: "The plan covers the ticket, and each of its two requirements has a task."}
  - task: Add `split(cents, people)` to `src/bill.js`, with tests
    replies:
      - - finish:
            outcome: NEEDS_REVISION
            summary: split(1000, 3) gives 333 three times, so a cent is lost.
            findings:
              - place: src/bill.js:6
                reason: Rounding each share loses cents. The test passes only because 900 divides evenly.
                fix: Hand out the remainder, and test the scenario "Cents are left over".
                blocking: true
  - task: Add `split(cents, people)` to `src/bill.js`, with tests
    replies:
      - - finish: {outcome: APPROVED, summary: "The shares now add up to the total, and both scenarios have a test."}
  - task: Show the shares in `src/receipt.js`, with tests in `test/receipt.test.js`
    replies:
      - - finish: {outcome: APPROVED, summary: "Several people see their shares, and one person's receipt is unchanged."}
  - replies:
      - - finish:
            outcome: APPROVED
            summary: Each of the four scenarios is built and has a test.
            evidence:
              - {scenario: The total divides evenly, proof: "src/bill.js:6, tested at test/split.test.js:5"}
              - {scenario: Cents are left over, proof: "src/bill.js:8, tested at test/split.test.js:9"}
              - {scenario: Several people pay, proof: "src/receipt.js:10, tested at test/receipt.test.js:7"}
              - {scenario: One person pays, proof: "src/receipt.js:11, tested at test/receipt.test.js:11"}
