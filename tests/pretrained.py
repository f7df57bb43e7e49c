"""A stand-in for a Hugging Face model."""

import transformers
from tokenizers import Tokenizer, models, pre_tokenizers


def save_tiny_transformer(words, folder):
    tokenizer = Tokenizer(models.WordLevel({word: at for at, word in enumerate(words)}, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    fast = transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="<pad>")
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(words), num_hidden_layers=1, **sizes)
    for part in fast, transformers.BertModel(config):
        part.save_pretrained(folder)
