// Package dialogue is the node that takes lessons and questions from speech, and answers on say.
package dialogue

import (
	"fmt"
	"time"

	"cogvis/internal/dialogue"
	"cogvis/internal/msg"
	"cogvis/internal/port"
	"cogvis/internal/textfile"
)

// Node is the dialogue.
var Node = port.Define("dialogue", configure)

// Params are the node's parameters.
type Params struct {
	Phrases string `param:"phrases" default:"en" fixed:"true" doc:"The language: en, de, or the path of a phrase file."`
	Listen  string `param:"listen" default:"" fixed:"true" doc:"What Whisper listens to: mic, mic:DEVICE for another ALSA device, or a sound file. Empty leaves speech to other publishers."`
	Whisper string `param:"whisper_model" default:"openai/whisper-base" fixed:"true" doc:"A Whisper model on Hugging Face, or its folder. A larger one mishears less and answers later."`
	Speak   bool   `param:"speak" default:"false" fixed:"true" doc:"Speak what is on say through espeak-ng."`
}

const (
	tick = 100 * time.Millisecond
	// topical is how long a question, an answer or a lesson is what the next sentence refers to.
	topical = 30 * time.Second
)

type node struct {
	*port.Node
	phrases *dialogue.Phrases
	out     *port.Publisher[msg.String]
	echoes  dialogue.Echoes

	turns    turns
	sight    sight
	teaching teaching
	seeking  seeking
	// known holds the taught objects, as of the present utterance.
	known    []msg.KnownObject
	question question

	listObjects *port.Client[msg.ListObjectsRequest, msg.ListObjectsResponse]
	forgetting  *port.Client[msg.ForgetRequest, msg.EditResponse]
}

func configure(n *port.Node, params *Params) error {
	phrases, err := readPhrases(params.Phrases)
	if err != nil {
		return fmt.Errorf("phrases %s: %w", params.Phrases, err)
	}
	d := &node{
		Node: n, phrases: phrases, out: port.Publish(n, msg.Say),
		listObjects: port.Use(n, msg.ListObjects), forgetting: port.Use(n, msg.Forget),
		teaching: teaching{
			teach: port.Use(n, msg.Teach), correct: port.Use(n, msg.CorrectLabel), end: port.Use(n, msg.EndLesson),
			rename: port.Use(n, msg.RenameObject), deleteView: port.Use(n, msg.DeleteView),
		},
		seeking: seeking{find: port.UseAction(n, msg.FindObject), follow: port.UseAction(n, msg.FollowObject)},
	}
	port.Subscribe(n, msg.Speech, d.onSpeech)
	port.Subscribe(n, msg.Say, func(said msg.String) { d.echoes.Said(said.Data, n.Now()) })
	port.Subscribe(n, msg.Foci, d.onFocus)
	port.Subscribe(n, msg.CandidateLists, d.onCandidates)
	port.Subscribe(n, msg.Detections, d.onDetections)
	port.Subscribe(n, msg.GazeStates, func(state msg.GazeState) { d.sight.gaze = state })
	port.Subscribe(n, msg.Lessons, d.onLesson)
	port.Subscribe(n, msg.LearnedViews, d.onLearnedView)
	n.EveryUnless(func() bool { return d.blind() && len(d.turns.waits) == 0 }, tick, func() {
		d.coach()
		d.proceed()
	})
	n.OnStop(d.abandon)
	openAudio(n, params, phrases.Language)
	return nil
}

func readPhrases(name string) (*dialogue.Phrases, error) {
	text, ok := dialogue.BuiltIn(name)
	if !ok {
		const largestMB = 4
		var err error
		if text, err = textfile.Read(name, largestMB); err != nil {
			return nil, fmt.Errorf("it is not en or de, nor a readable file: %w", err)
		}
	}
	return dialogue.Read(text)
}

func (d *node) say(answer dialogue.Answer, facts dialogue.Facts) {
	d.out.Send(msg.String{Data: d.phrases.Say(answer, facts)})
}

func (d *node) tell(answer dialogue.Answer, name string) { d.say(answer, dialogue.Facts{Name: name}) }

func (d *node) fail(reason string) { d.say("failed", dialogue.Facts{Reason: reason}) }

// within reports whether a moment lies less than a span back. The clock may have jumped either way.
func (d *node) within(span, moment time.Duration) bool { return (d.Now() - moment).Abs() < span }

func (d *node) labels() []string {
	labels := make([]string, len(d.known))
	for i, object := range d.known {
		labels[i] = object.Label
	}
	return labels
}
