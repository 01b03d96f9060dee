/* The counting game as one would first write it in C: the `casino` rules at 75% penetration, with
   Hi-Lo, a bet ramp and index plays. benchmarks/lab.py passes in the chart, plays and bets. */

#include <stdint.h>

enum { CARDS = 312, CUT = 234, MAX_HANDS = 4, INSURE_FROM = 3, BETS = 6 };
enum { HARD, SOFT, PAIR };

/* A chart's cell, and the index play on it. `above` is 0 where there is none. */
typedef struct { int move, otherwise, index, above, below; } Cell;
typedef struct { int points, has_ace, cards, first, last, stake; } Hand;

static const int TAGS[11] = {0, -1, 1, 1, 1, 1, 1, 0, 0, 0, -1};
static Cell (*chart)[22][11];
static unsigned char shoe[CARDS];
static int dealt, seen, running;
static uint64_t state;

/* SplitMix64, scaled by a multiplication, so that neither rand() nor a division slows the loop. */
static int random_below(int limit) {
    uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return (z >> 32) * limit >> 32;
}

static void shuffle(void) {
    for (int i = CARDS - 1; i > 0; i--) {
        int j = random_below(i + 1), card = shoe[i];
        shoe[i] = shoe[j];
        shoe[j] = card;
    }
    dealt = seen = running = 0;
}

static int show(int card) {
    running += TAGS[card];
    seen++;
    return card;
}

static int draw(void) { return show(shoe[dealt++]); }

static int true_count(void) {
    int scaled = 52 * running, unseen = CARDS - seen;
    return scaled / unseen - (scaled % unseen < 0);
}

static void add(Hand *hand, int card) {
    if (!hand->cards++) hand->first = card;
    hand->last = card;
    hand->points += card;
    hand->has_ace |= card == 1;
}

static Hand hand_of(int card) {
    Hand hand = {.stake = 1};
    add(&hand, card);
    return hand;
}

static int is_soft(const Hand *hand) { return hand->has_ace && hand->points <= 11; }
static int total(const Hand *hand) { return hand->points + 10 * is_soft(hand); }

static int by_count(const Cell *cell) {
    return !cell->above ? cell->move : true_count() >= cell->index ? cell->above : cell->below;
}

static int decide(const Hand *hand, int up, int hands) {
    int is_two = hand->cards == 2;
    if (is_two && hand->first == hand->last && hands < MAX_HANDS
        && by_count(&chart[PAIR][hand->first][up]) == 'P')
        return 'P';
    const Cell *cell = &chart[is_soft(hand) ? SOFT : HARD][total(hand)][up];
    if (cell->move == 'R' && is_two && hands == 1) return 'R';
    int move = by_count(cell);
    return move == 'R' || (move == 'D' && !is_two) ? cell->otherwise : move;
}

/* Returns the round's result in bets. */
static double play_round(void) {
    Hand hands[MAX_HANDS] = {hand_of(draw())};
    add(&hands[0], draw());
    int up = draw(), hole = shoe[dealt++], count = 1, live = 0;
    Hand dealer = hand_of(up);
    add(&dealer, hole);
    int natural = total(&hands[0]) == 21, dealer_natural = total(&dealer) == 21;
    double net = up == 1 && true_count() >= INSURE_FROM ? (dealer_natural ? 1 : -0.5) : 0;
    if (natural || dealer_natural) {
        show(hole);
        return net + (!dealer_natural ? 1.5 : natural ? 0 : -1);
    }
    for (int i = 0; i < count; i++) {
        Hand *hand = &hands[i];
        for (;;) {
            if (hand->cards == 1) add(hand, draw());
            if (total(hand) >= 21 || (count > 1 && hand->first == 1)) break;
            int move = decide(hand, up, count);
            if (move == 'S') break;
            if (move == 'R') {
                show(hole);
                return net - 0.5;
            }
            if (move == 'P') {
                hands[count++] = *hand = hand_of(hand->first);
                continue;
            }
            add(hand, draw());
            if (move == 'D') {
                hand->stake = 2;
                break;
            }
        }
        live |= total(hand) <= 21;
    }
    show(hole);
    while (live && total(&dealer) < 17) add(&dealer, draw());
    for (int i = 0; i < count; i++) {
        int mine = total(&hands[i]), theirs = total(&dealer);
        int result = mine > 21 ? -1 : theirs > 21 ? 1 : (mine > theirs) - (mine < theirs);
        net += result * hands[i].stake;
    }
    return net;
}

/* Adds the units won, their squares and the units bet to `sums`. */
void play(Cell (*cells)[22][11], const int *bets, int rounds, int seed, double *sums) {
    chart = cells;
    state = seed;
    for (int i = 0; i < CARDS; i++) shoe[i] = i % 13 < 9 ? i % 13 + 1 : 10;
    shuffle();
    while (rounds--) {
        if (dealt >= CUT) shuffle();
        int count = true_count(), bet = bets[count < 0 ? 0 : count < BETS ? count : BETS - 1];
        double won = bet * play_round();
        sums[0] += won;
        sums[1] += won * won;
        sums[2] += bet;
    }
}
