"""spaCy's greedy parser: arc-eager transitions that can repair earlier ones and end sentences.

See Honnibal and Johnson 2015, "An improved non-monotonic transition system for dependency parsing".
"""

import numpy as np

from ghmt_dist.jit import Floats, Integers, inlined, kernel

MOVES = "SDLRB"
SHIFT, REDUCE, LEFT, RIGHT, BREAK = range(len(MOVES))
#: The words that describe a state: two of the buffer, three of the stack, and three dependents.
CONTEXT = 8


#: The hidden layer has two pieces of this width.
HIDDEN = 64


@inlined
def _hidden_layer(context: Integers, features: Floats, lower: Floats, hidden: Floats) -> None:
    """`features` holds what each word adds in each place of the context.

    `lower` is what an empty place adds, and its last row is the bias.
    """
    for i in range(2 * HIDDEN):
        hidden[i] = lower[CONTEXT, i]
    for place in range(CONTEXT):
        word = context[place]
        if word < 0:
            for i in range(2 * HIDDEN):
                hidden[i] += lower[place, i]
        else:
            for i in range(2 * HIDDEN):
                hidden[i] += features[word, np.uint64(2 * HIDDEN * place + i)]
    for i in range(HIDDEN):
        hidden[i] = max(hidden[i], hidden[HIDDEN + i])


@inlined
def _four_inputs(hidden: Floats, upper: Floats, i: int, action: int) -> np.float32:
    first = hidden[i] * upper[i, action] + hidden[i + 1] * upper[i + 1, action]
    third, fourth = hidden[i + 2] * upper[i + 2, action], hidden[i + 3] * upper[i + 3, action]
    return np.float32(first + third + fourth)


@inlined
def _score(hidden: Floats, upper: Floats, scores: Floats) -> None:
    """Score the actions. The last row of `upper` is their bias."""
    for action in range(len(scores)):
        scores[action] = upper[HIDDEN, action]
    for i in range(0, HIDDEN, 16):
        for action in range(len(scores)):
            total = scores[action] + _four_inputs(hidden, upper, i, action)
            total += _four_inputs(hidden, upper, i + 4, action)
            total += _four_inputs(hidden, upper, i + 8, action)
            scores[action] = total + _four_inputs(hidden, upper, i + 12, action)


@kernel
def parse_greedily(
    features: Floats, lengths: Integers, lower: Floats, upper: Floats, moves: Integers
) -> tuple[Integers, Integers, Integers]:
    """Each word's head within its text, the action that attached it, and if it opens a sentence.

    A root has -1 for both head and action. `moves` gives each action's move.
    """
    # One spare cell makes -1 a word with no dependents, and the bottom of an empty stack.
    cells = np.full((8, len(features) + 1), -1)
    heads, actions, lefts, rights = cells[0], cells[1], cells[2], cells[3]
    elders, stack, buffer, opens = cells[4], cells[5], cells[6], cells[7]
    opens[:] = 0
    breaks, unshifted = np.zeros(len(heads), np.bool_), np.zeros(len(heads), np.bool_)
    context, valid = np.empty(CONTEXT, np.int64), np.empty(len(MOVES), np.bool_)
    hidden, scores = np.empty(lower.shape[1], np.float32), np.empty(upper.shape[1], np.float32)
    start = 0
    for length in lengths:
        depth, waiting = 0, length
        for i in range(length):
            buffer[i] = start + length - 1 - i
        while depth or waiting:
            top, front = stack[depth - 1], buffer[waiting - 1]
            action, move = -1, REDUCE
            if waiting:
                second = buffer[waiting - 2]
                context[0], context[1] = front, second
                for i in range(3):
                    context[2 + i] = stack[max(depth - 1 - i, -1)]
                context[5], context[6], context[7] = lefts[front], lefts[top], rights[top]
                _hidden_layer(context, features, lower, hidden)
                _score(hidden, upper, scores)
                joins = depth > 0 and not breaks[front]
                valid[SHIFT] = depth == 0 or (joins and waiting > 1 and not unshifted[front])
                valid[REDUCE] = depth > 0
                valid[LEFT] = valid[RIGHT] = joins
                valid[BREAK] = second == front + 1 and not breaks[second]
                best = np.float32(-1e30)
                for candidate in range(len(moves)):
                    if scores[candidate] > best and valid[moves[candidate]]:
                        action, best = candidate, scores[candidate]
                move = moves[action]

            if move == BREAK:
                breaks[front + 1] = True
            elif move == LEFT:
                if heads[top] >= 0:
                    rights[heads[top]] = elders[top]
                heads[top], actions[top], lefts[front] = front, action, top
                unshifted[front] = False
                depth -= 1
            elif move == REDUCE:
                depth -= 1
                if heads[top] < 0 and depth:
                    buffer[waiting], unshifted[top] = top, True
                    waiting += 1
            else:
                if move == RIGHT:
                    heads[front], actions[front] = top, action
                    elders[front], rights[top] = rights[top], front
                stack[depth] = front
                depth, waiting = depth + 1, waiting - 1

        for word in range(start, start + length):
            if heads[word] >= 0:
                heads[word] -= start
            else:
                edge = word
                while lefts[edge] >= 0:
                    edge = lefts[edge]
                opens[edge] = 1
        start += length
    return heads[:-1], actions[:-1], opens[:-1]
